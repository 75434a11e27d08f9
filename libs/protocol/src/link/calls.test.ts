import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { newId } from '../ids.js';
import { Call, isCallTool } from './calls.js';
import { parseToolSessionReply, TOOL_SESSION_LIMITS } from './tool-session.js';

const call = () => ({ id: newId('call'), tool: 'pane.stop', args: {} });

test('anything that is no reply means done', () => {
  fc.assert(
    fc.property(fc.anything(), (raw) => {
      expect(parseToolSessionReply(raw)).toEqual({ calls: [], done: true });
    }),
    { seed: 1 },
  );
});

test('a batch is cut first, and unreadable calls are then dropped', () => {
  const mixed = fc.array(
    fc.oneof(
      fc.jsonValue().map((junk) => ({ junk })),
      fc.constant(null).map(call),
    ),
    { maxLength: 40, size: 'max' },
  );
  fc.assert(
    fc.property(mixed, (calls) => {
      expect(parseToolSessionReply({ calls }, Call).calls).toEqual(
        calls.slice(0, TOOL_SESSION_LIMITS.MAX_BATCH).filter((each) => 'id' in each),
      );
    }),
    { seed: 1 },
  );
});

test('no call runs once the reply is done, and an empty batch means wait', () => {
  expect(parseToolSessionReply({ calls: [call()], done: true })).toEqual({ calls: [], done: true });
  expect(parseToolSessionReply({ calls: [], done: false })).toEqual({ calls: [], done: false });
});

test("an object's own machinery is no tool", () => {
  expect(['pane.send', 'constructor', '__proto__'].map(isCallTool)).toEqual([true, false, false]);
});
