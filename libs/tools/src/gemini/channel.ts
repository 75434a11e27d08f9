import type { Channel } from '../channel/channel.js';
import { GeminiReader, type GeminiCursor } from './channel-reader.js';
import { instruct } from './instructions.js';

/** gemini refuses `--session-id` beside any of these. */
const SESSION_FLAG = /^(-r|--resume|--session-id|--session-file)(=|$)/;
const RESUME_FLAG = /^(-r|--resume)(=|$)/;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/**
 * gemini takes hooks for one launch only from a file that root owns, so this follows its transcript. An id
 * of our choosing tells which transcript is this pane's.
 */
export const geminiChannel: Channel<GeminiCursor> = {
  plan({ env, userArgs, resumeId }, host) {
    const at = userArgs.findIndex((arg) => SESSION_FLAG.test(arg));
    const isOurChoice = at < 0 && !resumeId;
    const theirs = at < 0 ? undefined : (UUID.exec(userArgs[at]!) ?? UUID.exec(userArgs[at + 1] ?? ''))?.[0];
    const launchId = isOurChoice ? host.randomId() : (resumeId ?? theirs);
    return {
      args: isOurChoice && launchId ? ['--session-id', launchId] : [],
      env: {},
      files: {},
      cursor: {
        projectsDir: `${env.GEMINI_CLI_HOME || env.HOME}/.gemini/tmp`,
        launchId,
        launchedAt: host.now,
        isResuming: !!resumeId || userArgs.some((arg) => RESUME_FLAG.test(arg)),
        promptAt: host.now,
      },
    };
  },

  instruct,
  read: (cursor, host) => new GeminiReader(structuredClone(cursor), host).read(),
};
