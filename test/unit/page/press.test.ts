import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clearanceOf, IDLE, nextPress } from '@/publish/model/press';

const press = (clearance) => ({ type: 'press', clearance });
const verdict = (clearance, mayReplay = true) => ({ type: 'verdict', clearance, mayReplay });

function play(inputs) {
  let state = IDLE;
  const outputs = inputs.map((input) => {
    const output = nextPress(state, input);
    state = output.state;
    return output;
  });
  const stopped = outputs.reduce((sum, output) => sum + (output.stopped ?? 0), 0);
  return { name: state.name, actions: outputs.flatMap(({ action }) => action ?? []), stopped };
}

test.each([
  ['with a permit it passes', [press('permit')], 'passed', ['pass'], 0],
  ['an update is none of ours', [press('update')], 'idle', [], 0],
  ['without, it waits', [press('wait'), verdict('wait'), verdict('permit')], 'passed', ['hold', 'ask', 'replay'], 0],
  [
    'of three, one is sent on',
    [press('wait'), press('permit'), press('wait'), verdict('permit'), verdict('permit')],
    'passed',
    ['hold', 'swallow', 'swallow', 'replay'],
    2,
  ],
  ['a stop counts each', [press('stop'), press('stop'), verdict('stop')], 'stopped', ['hold', 'swallow'], 2],
  ['a stopped one is not sent later', [press('stop'), verdict('stop'), verdict('permit')], 'stopped', ['hold'], 1],
  [
    'unless the user wants it',
    [press('stop'), verdict('stop'), { type: 'wanted' }, verdict('permit')],
    'passed',
    ['hold', 'replay'],
    1,
  ],
  [
    'and has not closed the card',
    [press('stop'), verdict('stop'), { type: 'closed' }, { type: 'wanted' }, verdict('permit')],
    'idle',
    ['hold'],
    1,
  ],
  ['a passive platform gets no click', [press('wait'), verdict('permit', false)], 'press-again', ['hold'], 0],
])('a press: %s', (_name, inputs, name, actions, stopped) => expect(play(inputs)).toEqual({ name, actions, stopped }));

test('no run of inputs lets more through than was pressed', () => {
  const clearance = fc.constantFrom('permit', 'wait', 'stop');
  const others = fc.constantFrom('wanted', 'settled', 'closed', 'request-stopped').map((type) => ({ type }));
  const inputs = fc.array(fc.oneof(clearance.map(press), clearance.map(verdict), others), { maxLength: 30 });
  const property = fc.property(inputs, (all) => {
    const through = play(all).actions.filter((action) => action === 'pass' || action === 'replay');
    expect(through.length).toBeLessThanOrEqual(all.filter(({ type }) => type === 'press').length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

const answers = { asked: 'correction', inputs: 'form', control: 'post' };
const ready = { kind: 'ready', permit: 'p' };

test.each([
  ['no verdict yet', {}, 'wait'],
  ['a permit that another tab holds', { verdict: { kind: 'ready' } }, 'wait'],
  ['a lock', { verdict: { kind: 'locked', attempt: { reply: { status: 502 } } } }, 'stop'],
  ['a refusal that is being read back', { verdict: { kind: 'locked', attempt: { reply: { status: 422 } } } }, 'wait'],
  ['a reply that is not yet recorded', { verdict: { kind: 'locked', attempt: {} }, isAnswered: true }, 'wait'],
  ['a permit from before a late write', { verdict: ready, isBehind: true }, 'wait'],
  ['a guard that is down', { verdict: ready, isDown: true }, 'stop'],
  ['an update while it is down', { verdict: { kind: 'update' }, isDown: true }, 'update'],
  ['the same form after a complaint', { verdict: { ...ready, answers }, inputs: 'form', control: 'post' }, 'stop'],
  ['a corrected form', { verdict: { ...ready, answers }, inputs: 'other', control: 'post' }, 'permit'],
  ['another button', { verdict: { ...ready, answers }, inputs: 'form', control: 'other' }, 'permit'],
])('the clearance for %s', (_name, facts, expected) => expect(clearanceOf(facts)).toBe(expected));
