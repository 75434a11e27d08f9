import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;
const SEALED = /^\[sealed:([\w-]+)\]$/;

/** Turns a password into text that may be stored and shown, and that only this machine can type again. */
export class Seal {
  private readonly key: Buffer;

  /** The coordinator stores only a hash of the machine's key, so its database opens nothing. */
  constructor(machineKey: string) {
    this.key = Buffer.from(hkdfSync('sha256', machineKey, '', 'muster drive passwords', 32));
  }

  close(password: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, iv);
    const text = Buffer.concat([cipher.update(password), cipher.final()]);
    return `[sealed:${Buffer.concat([iv, cipher.getAuthTag(), text]).toString('base64url')}]`;
  }

  /** Text that is not sealed comes back as it is. Null for text that another machine has sealed. */
  open(text: string): string | null {
    const sealed = SEALED.exec(text)?.[1];
    if (!sealed) return text;
    const bytes = Buffer.from(sealed, 'base64url');
    try {
      const cipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, IV_BYTES), {
        authTagLength: TAG_BYTES,
      }).setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      return Buffer.concat([cipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), cipher.final()]).toString();
    } catch {
      return null;
    }
  }
}
