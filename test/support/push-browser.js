import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';

function derive(secret, salt, info, bytes) {
  return Buffer.from(hkdfSync('sha256', secret, salt, info, bytes));
}

/** A browser's half of Web Push: a subscription, and RFC 8291 decryption that shares no code with the sender. */
export function pushBrowser(endpoint) {
  const ecdh = createECDH('prime256v1');
  const publicKey = ecdh.generateKeys();
  const auth = randomBytes(16);
  const keys = { p256dh: publicKey.toString('base64url'), auth: auth.toString('base64url') };
  return {
    subscription: { endpoint, expirationTime: null, keys },
    read({ body }) {
      const salt = body.subarray(0, 16);
      const sender = body.subarray(21, 21 + body[20]);
      const info = Buffer.concat([Buffer.from('WebPush: info\0'), publicKey, sender]);
      const secret = derive(ecdh.computeSecret(sender), auth, info, 32);
      const decipher = createDecipheriv(
        'aes-128-gcm',
        derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16),
        derive(secret, salt, 'Content-Encoding: nonce\0', 12),
      ).setAuthTag(body.subarray(-16));
      const padded = Buffer.concat([decipher.update(body.subarray(21 + body[20], -16)), decipher.final()]);
      return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
    },
  };
}

/** The claims of a request's VAPID token. Throws unless `key` signed them. */
export function vapidClaims({ headers }, key) {
  const [, signed, signature] = /^vapid t=([^.]+\.[^.]+)\.([^,]+),/.exec(headers.authorization);
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const signer = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const options = { key: signer, dsaEncoding: 'ieee-p1363' };
  if (!verify('sha256', Buffer.from(signed), options, Buffer.from(signature, 'base64url')))
    throw new Error('the VAPID token is not signed by that key');
  return JSON.parse(Buffer.from(signed.split('.')[1], 'base64url').toString());
}
