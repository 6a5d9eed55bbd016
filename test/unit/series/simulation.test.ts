import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { type Fault, simulate } from './simulation';

const SEEDS = Array.from({ length: 1_000 }, (_, index) => index + 1);
/** `npm run model` plays them all. */
const PLAYED = process.env.npm_lifecycle_event === 'model' ? SEEDS : SEEDS.slice(0, 200);

/** The product's planner, built from its source with, if one is given, one passage replaced. */
async function planner(file?: string, passage = '', replacement = '') {
  const edit = async ({ path }) => {
    const source = await readFile(path, 'utf8');
    expect(source, 'the passage to break').toContain(passage);
    return { contents: source.replace(passage, replacement), loader: 'ts' as const };
  };
  const { outputFiles } = await build({
    stdin: {
      contents: "export * from './planner'; export * from './perform';",
      resolveDir: fileURLToPath(new URL('../../../features/series/model', import.meta.url)),
    },
    bundle: true,
    write: false,
    globalName: 'planner',
    plugins: file
      ? [{ name: 'break', setup: (on) => on.onLoad({ filter: new RegExp(`series.model.${file}$`) }, edit) }]
      : [],
  });
  return new Function(`${outputFiles[0].text}; return planner;`)();
}

test('seeded series of thirty days break no rule', { timeout: 300_000 }, async ({ annotate }) => {
  const product = await planner();
  const faults = [];
  const totals: Record<string, number> = {};
  for (const seed of PLAYED) {
    const month = await simulate(product, seed);
    faults.push(...month.faults);
    for (const [name, count] of Object.entries(month.counts)) totals[name] = (totals[name] ?? 0) + count;
  }
  await annotate(JSON.stringify(totals));
  expect(faults.map(({ fault, seed, day }) => `seed ${seed}, day ${day}: ${fault}`)).toEqual([]);
  for (const [name, count] of Object.entries(totals))
    expect(count, `how often "${name}" came up`).toBeGreaterThan(PLAYED.length / 10);
});

const BREAKS: [what: string, Fault, file: string, passage: string, replacement: string][] = [
  [
    'presses on a day that has a post',
    'duplicate',
    'rounds.ts',
    "statusOn(facts, day, now).state !== 'to-come' || logOf(progress, day.date).told.filled",
    'false',
  ],
  [
    'presses without a clean read of the posts',
    'duplicate',
    'perform.ts',
    "if (problem) return { kind: 'unreadable', problem };",
    '',
  ],
  [
    'asks the retry gate early',
    'duplicate',
    'rounds.ts',
    'Math.max(day.secondAt, lastSignalAt + GATE_WAIT_MS)',
    'lastSignalAt + MINUTE',
  ],
  [
    'presses on a read from before a sleep',
    'wrong article',
    'perform.ts',
    'return env.press(',
    'return env.press(Infinity, ',
  ],
  [
    'takes an unread draft list for one without an article',
    'wrong article',
    'perform.ts',
    'await env.drafts();',
    "await env.drafts().then(async (read) => ('problem' in read ? (await env.facts()).entries.filter((each) => each.role === 'reserve') : read));",
  ],
  ['replaces a misnamed article', 'wrong article', 'choice.ts', 'mayBeFor(series, title, day.number)', 'false'],
  ['trusts the clock of the computer', 'wrong article', 'perform.ts', 'skew !== undefined &&', 'false &&'],
  [
    'forgets which reserves were used',
    'reserve used twice',
    'choice.ts',
    '(spentOn(facts, entry) ?? day.date) === day.date',
    'true',
  ],
  ['gives up after the second chance', 'did not recover', 'rounds.ts', "slowTurn('later', latest, day)", 'undefined'],
  ['sends what was refused', 'refused text sent again', 'perform.ts', 'refused.length === 0', 'true'],
  ['publishes a draft with a date of its own', 'wrong article', 'perform.ts', 'draft.fixedAt &&', 'false &&'],
  ['overlooks unsaved changes', 'wrong article', 'perform.ts', 'now >= lastTryAt(day)', 'true'],
  [
    'lets any post fill a day',
    'missed without an error',
    'day-status.ts',
    '.filter((post) => isPostOfSeries(facts, post))',
    '',
  ],
  [
    'only warns in the last hour',
    'missed without an error',
    'alerts.ts',
    "leftMs: HOUR, level: 'error'",
    "leftMs: HOUR, level: 'warn'",
  ],
  [
    'says nothing of a day that was slept through',
    'missed without an error',
    'alerts.ts',
    'return [missed];',
    'return [];',
  ],
  ['presses without a pause', 'pressed too often', 'perform.ts', 'ROUNDS[name].gapMs', '-MINUTE'],
  ['never presses', 'missed for no reason', 'rounds.ts', '!series.scheduled ||', 'true ||'],
];

test.for(BREAKS)('it catches a planner that %s: %s', { timeout: 120_000 }, async ([, expected, ...edit]) => {
  const broken = await planner(...edit);
  for (const seed of SEEDS) if ((await simulate(broken, seed)).faults.some(({ fault }) => fault === expected)) return;
  expect.unreachable('No series showed the fault.');
});
