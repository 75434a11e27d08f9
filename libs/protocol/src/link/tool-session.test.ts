import { expect, test } from '@jest/globals';
import { hideTyped } from './tool-session.js';

const target = { label: 'Password' };

test.each([
  { tool: 'browser.act', args: { action: 'fill', target, value: 'hunter2' } },
  { tool: 'browser.act', args: { target, value: 'hunter2' } },
  { tool: 'browser.act', args: { action: 'fill', target, text: 'hunter2' } },
  { tool: 'browser.fill', args: { target, value: 'hunter2' } },
])('what %j would type is hidden, in a plan too, and its target is not', (step) => {
  for (const each of [step, { tool: 'flow.replay', args: { plan: { steps: [step] } } }]) {
    expect(JSON.stringify(hideTyped(each))).toBe(JSON.stringify(each).replace('hunter2', '[hidden]'));
  }
});

test.each([
  { tool: 'browser.act', args: { action: 'select', target, value: 'Large' } },
  { tool: 'browser.act', args: { action: 'press', target, key: 'Enter' } },
  { tool: 'browser.navigate', args: { url: '/cart' } },
  { tool: 'flow.replay', args: { plan: 'saved' } },
])('%j types nothing, and stays as it is', (step) => {
  expect(hideTyped(step)).toEqual(step);
});
