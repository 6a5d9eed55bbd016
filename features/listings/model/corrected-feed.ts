import { DECLARATION, excerpts, readFeed, textOf } from './feed';
import type { Feed, KeptEntry } from './model';
import { ProblemError } from './problem';

type Entry = Pick<KeptEntry, 'id' | 'xml'>;

/** Reads the output as any feed is read. An ad that it lost or changed would be a listing taken down or edited. */
export async function verifyCorrection(output: Blob, file: Blob, { ads }: Feed, entries: Entry[]): Promise<void> {
  const written = await readFeed(output).catch(() => undefined);
  if (written?.ads.length !== ads.length + entries.length) throw new ProblemError('not-verified');
  const present = new Set(ads.map(({ id }) => id));
  const originals = excerpts(file, ads);
  let index = 0;
  for await (const [{ id }, xml] of excerpts(output, written.ads)) {
    const entry = entries[index++ - ads.length];
    const isRight = entry
      ? id === entry.id && xml === entry.xml && !present.has(id)
      : xml === (await originals.next()).value?.[1];
    if (!isRight) throw new ProblemError('not-verified');
  }
}

/** The feed, character for character, with the entries added at its end. It is written as UTF-8, and says so. */
export async function correctFeed(file: Blob, feed: Feed, entries: Entry[]): Promise<Blob> {
  const added = entries.map(({ xml }) => `  ${xml}\n`).join('');
  const parts: Blob[] = [];
  let from = 0;
  for await (const piece of textOf(file)) {
    const at = feed.closesAt - from;
    const text = at >= 0 && at < piece.length ? piece.slice(0, at) + added + piece.slice(at) : piece;
    parts.push(new Blob([from === 0 ? text.replace(DECLARATION, '$1UTF-8') : text]));
    from += piece.length;
  }
  const output = new Blob(parts, { type: 'application/xml' });
  await verifyCorrection(output, file, feed, entries);
  return output;
}
