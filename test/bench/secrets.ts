// Usage: npm run bench:secrets -- [folder of Markdown articles]. Times the scan, and lists where it would stop.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSecrets } from '../../features/secrets/model/scan';
import { samples } from '../unit/secrets/samples';

const [folder] = process.argv.slice(2);
const names = folder ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md')) : [];
const articles = names.map((name) => readFileSync(join(folder, name), 'utf8'));

let stopped = 0;
for (const [index, article] of articles.entries()) {
  const hits = await findSecrets(article);
  if (hits.length > 0) stopped++;
  for (const { kind, line, masked } of hits) console.log(`${names[index]}:${line} ${kind} ${masked}`);
}
if (folder) console.log(`Stopped ${stopped} of ${articles.length} articles, ${articles.join('').length} characters`);

async function medianMs(unit: string, length: number) {
  const text = unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
  const times = [];
  for (let run = 0; run < 5; run++) {
    const start = performance.now();
    await findSecrets(text);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[2];
}

const prose = articles.slice(0, 200).join('\n') || '幂等的请求可以重试。An idempotent request may be sent again.\n';
const hostile = [
  ...samples().flatMap(([, before, secret, after = '']) => [before, `${before}${secret}${after} `]),
  ...['a', ' ', '1', '中a', 'M-', 'maps', 'http://', 'mysql://a:', `SG.a.${'a'.repeat(300)}`, 'AIza-'],
];
for (const length of [50_000, 500_000]) {
  const times = [];
  for (const unit of hostile) times.push([await medianMs(unit, length), unit.slice(0, 16)]);
  const [[worst, unit]] = times.sort(([a], [b]) => b - a);
  const usual = await medianMs(prose, length);
  console.log(`${length} characters: prose ${usual.toFixed(1)} ms; worst ${worst.toFixed(1)} ms, repeating "${unit}"`);
}
