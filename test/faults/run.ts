// `npm run faults [-- --browser firefox --defence guard --only TEXT --lanes 3 --each]`: prints the table of docs/reliability.md.
import { parseArgs } from 'node:util';
import type { BrowserName } from '../harness/browser';
import { within } from '../harness/wait';
import { startWordPress } from '../harness/wordpress-server';
import { DEFENCES, type Defence } from './defences';
import { allCells, openLane } from './lane';
import type { Outcome } from './scene';

const { values } = parseArgs({
  options: {
    browser: { type: 'string', multiple: true, default: ['chromium', 'firefox'] },
    defence: { type: 'string', multiple: true, default: [...DEFENCES] },
    only: { type: 'string', default: '' },
    each: { type: 'boolean', default: false },
    lanes: { type: 'string', default: '3' },
  },
});

const nameOf = (cell: object) => Object.values(cell).join(' / ');
const cells = allCells().filter((cell) => new RegExp(values.only).test(nameOf(cell)));
const blogs = await Promise.all(Array.from({ length: Number(values.lanes) }, startWordPress));

async function runAll(browser: BrowserName, defence: Defence) {
  const waiting = [...cells];
  const total = {
    scenes: 0,
    unplayable: 0,
    withDuplicates: 0,
    duplicates: 0,
    falseConfirmations: 0,
    blocked: 0,
    unflagged: 0,
    leftToPerson: 0,
  };
  const work = async (blog) => {
    let lane = await openLane(browser, defence, blog);
    for (let cell = waiting.shift(); cell; cell = waiting.shift()) {
      const outcome: Outcome | Error = await within(180_000, lane.play(cell)).catch((error) => error);
      if (outcome instanceof Error) {
        total.unplayable++;
        console.error(`${browser} ${defence}: ${nameOf(cell)}: ${outcome.message}`);
        await lane.close().catch(() => {});
        lane = await openLane(browser, defence, blog);
        continue;
      }
      total.scenes++;
      if (values.each) console.log(`${browser} ${defence}: ${nameOf(cell)}: ${JSON.stringify(outcome)}`);
      total.withDuplicates += Number(outcome.duplicates > 0);
      for (const [name, count] of Object.entries(outcome)) total[name] += count;
      const { leftToPerson, ...faults } = outcome;
      if (defence === 'guard' && Object.values(faults).some(Boolean)) {
        console.error(`${browser}: ${nameOf(cell)}: ${JSON.stringify(faults)}`);
        process.exitCode = 1;
      }
    }
    await lane.close();
  };
  await Promise.all(blogs.map(work));
  if (total.unplayable > 0) process.exitCode = 1;
  return total;
}

try {
  for (const browser of values.browser) {
    for (const defence of values.defence)
      console.log(browser, defence, JSON.stringify(await runAll(browser as BrowserName, defence as Defence)));
  }
} finally {
  await Promise.all(blogs.map((blog) => blog.stop()));
}
