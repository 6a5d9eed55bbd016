import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchesOf } from '../../../history/copies/gate';
import { clearDatabase } from '../../../history/data/edits';
import { exportAudit, exportHistory } from '../../../history/data/exports';
import { importTitles, previewTitles, type TitleSource } from '../../../history/data/import-titles';
import { toCsv } from '../../../history/files/csv';
import { readDate } from '../../../history/files/dates';
import { MAX_IMPORT_ROWS } from '../../../history/files/limits';
import { readTable } from '../../../history/files/table/read';
import { TITLE_COLUMNS } from '../../../history/files/titles';
import { db } from '../../../runtime/database';
import { sampleTables } from '../../fixtures/sample';
import { contents, quietly, startEachTestEmpty } from './store';

startEachTestEmpty();

const source = (name: string, content: BlobPart): TitleSource => ({
  file: new File([content], name),
  platform: 'juejin',
});
const preview = (name: string, content: BlobPart) => previewTitles(source(name, content), quietly);

describe('a file as people save it', () => {
  test.each([
    ['a.csv', 'title,date\n"One, two",2024-03-15\n深入,2024-04-20'],
    ['a.CSV', '\ufeffМои статьи\r\n\r\nДата;ЗАГОЛОВОК ;\r\n15.03.2024;One, two;\r\n;;\r\n20 апреля 2024;深入;\r\n'],
    ['a.csv', 'sep=,\n文章标题, 发布时间\r "One, two", 2024年3月15日\n深入, 2024/4/20'],
    ['a.csv', 'Title,My posts\nTitle,Date\n"One, two",3/15/2024\nTitle,Date\n深入,"Apr 20, 2024"'],
    ['list.txt', '```\nTitle\tDate\nOne, two\t15 Mar 2024\n深入\t20/04/2024\n```'],
    ['a.json', '{"data":[{"Title":"One, two","date":"2024-03-15"},{"publishedAt":"2024-04-20","title":"深入"}]}'],
    ['a.json', '{"title":"One, two","date":"2024-03-15"}\n\n{"title":"深入","date":"2024-04-20"}'],
  ])('%s: %j', async (name, text) => {
    const { posts, skipped } = await preview(name, text);
    expect(skipped).toEqual([]);
    expect(posts.map(({ title, at }) => [title, at])).toEqual([
      ['One, two', new Date(2024, 2, 15).getTime()],
      ['深入', new Date(2024, 3, 20).getTime()],
    ]);
  });

  test.each([
    ['list.txt', '1. One, two\n2. Three', ['One, two', 'Three']],
    ['list.txt', '1. One\n5. Five', ['1. One', '5. Five']],
    ['list.txt', 'One\nTitle\n[Day 1] "Two', ['One', 'Title', '[Day 1] "Two']],
    ['list.txt', 'Name, rank and number\nTwo', ['Name, rank and number', 'Two']],
    ['list.txt', '标题\nOne', ['One']],
    [
      'a.csv',
      'title\nOne, two\n"Three, four"\nA 5" disk\n"Q" said',
      ['One, two', 'Three, four', 'A 5" disk', '"Q" said'],
    ],
    ['a.json', '["One", "Two"]', ['One', 'Two']],
  ])('titles alone in %s: %j', async (name, text, titles) => {
    expect((await preview(name, text)).posts.map(({ title }) => title)).toEqual(titles);
  });

  test('a legacy encoding is refused until it is named', async () => {
    const gbk = source('a.txt', new Uint8Array([0xc9, 0xee, 0xc8, 0xeb]));
    await expect(previewTitles(gbk, quietly)).rejects.toMatchObject({ reason: 'encoding' });
    expect((await previewTitles({ ...gbk, encoding: 'gb18030' }, quietly)).posts[0]?.title).toBe('深入');
  });

  test.each([
    ['2024-03-15T10:30:00Z', Date.UTC(2024, 2, 15, 10, 30)],
    ['2024-03-15 16:00+0530', Date.UTC(2024, 2, 15, 10, 30)],
    ['Fri, 15 Mar 2024 10:30:00 GMT', Date.UTC(2024, 2, 15, 10, 30)],
    ['3/15/2024 12:05 AM', new Date(2024, 2, 15, 0, 5).getTime()],
    ['1710498600', Date.UTC(2024, 2, 15, 10, 30)],
    ['01/02/2024', 'ambiguous'],
    ['2024-02-30', undefined],
    ...['1/25/26', '25.01.26', '25-Jan-26', '20260125', '2026 年 1 月 25 日', 'Sunday, January 25th, 2026'].map(
      (text): [string, number] => [text, new Date(2026, 0, 25).getTime()],
    ),
    ['2026/1/25 下午3:00', new Date(2026, 0, 25, 15).getTime()],
    ['2026/1/25 上午 12:05:00', new Date(2026, 0, 25, 0, 5).getTime()],
    ['25/01/26', 'ambiguous'],
    ['20261325', undefined],
    ['15 Mar 5', undefined],
    ['45366.5', new Date(2024, 2, 15, 12).getTime()],
    ['2024', undefined],
  ])('the date %s', (text, expected) => expect(readDate(text)).toBe(expected));
});

test.each([
  ['a.csv', 'One,Ann\nTwo,Bob', 'no-header'],
  ['a.csv', 'title\n', 'empty'],
  ['a.csv', 'title,Title\nA,B', 'two-columns'],
  ['a.csv', 'title,url\n"One,x\nTwo,y', 'quote'],
  ['a.csv', 'title,url\n"One,x\nTwo,y\n"Three, four",z', 'quote'],
  ['a.csv', 'title,date\nOne,01/02/2024', 'date-order'],
  ['a.xlsx', 'PK', 'workbook'],
  ['a.jsonl', '{"title":"One"}\n{', 'json-line'],
  ['a.json', '{"title":"One","tags":["a"]}', 'json-shape'],
])('%s is refused whole: %j', async (name, text, reason) => {
  await expect(preview(name, text)).rejects.toMatchObject({ reason });
});

test.each(['a.csv', 'a.txt'])('%s with one row too many is refused', async (name) => {
  const text = `title\n${'x\n'.repeat(MAX_IMPORT_ROWS + 1)}`;
  await expect(preview(name, text)).rejects.toMatchObject({ reason: 'too-many-rows' });
});

test.each([
  ['a.csv', 'Title,Published\nOne,Yes\nTwo,No'],
  ['a.csv', 'Title,Published,Created\nOne,Yes,2026-01-25\nTwo,No,2026-01-25'],
  ['a.json', '[{"title":"One","published":true},{"title":"Two","published":false}]'],
  ['a.csv', '标题,状态\nOne,已上线\nTwo,草稿'],
])('%s says what is published: %j', async (name, text) => {
  expect(await preview(name, text)).toMatchObject({ posts: [{ title: 'One' }], skipped: [{ reason: 'unpublished' }] });
});

test('a platform goes by its name in any script, and the user says what other words mean', async () => {
  const file = source('a.csv', 'title,platform,state\nA,Авито,\nB,小紅書,\nC,B站,\nD,Bilibili,\nE,,en ligne');
  const platforms = async (more: Partial<TitleSource>): Promise<string[]> =>
    (await previewTitles({ ...file, ...more }, quietly)).posts.map(({ platform }) => platform);
  expect((await previewTitles(file, quietly)).unknown).toEqual({ platform: ['Bilibili', 'B站'], state: ['en ligne'] });
  expect(await platforms({ platform: 'bilibili-video' })).toEqual([
    'avito',
    'xiaohongshu',
    'bilibili-video',
    'bilibili-video',
  ]);
  const meanings = {
    platform: new Map([['B站', 'bilibili-article']]),
    state: new Map([['en ligne', 'live' as const]]),
  };
  expect(await platforms({ meanings })).toEqual(['avito', 'xiaohongshu', 'bilibili-article', 'juejin']);
});

test('each skipped row has its number and reason', async () => {
  const rows = [
    'One,,,',
    ',juejin,,',
    'ONE,掘金,,',
    'A,site:nowhere,,',
    'B,,草稿,',
    'C,,odd,',
    'D,,,soon',
    'E,,,,x',
    'One,iThelp,,',
  ];
  const { adding, skipped } = await preview('a.csv', `title,platform,state,date\n${rows.join('\n')}`);
  expect(adding).toBe(2);
  expect(skipped.map(({ number, reason }) => `${number} ${reason}`).join()).toBe(
    '3 no-title,4 repeated,5 platform,6 unpublished,7 state,8 date,9 shifted',
  );
});

test('the duplicate gate finds an imported title, and importing twice adds nothing', async () => {
  expect(await importTitles(source('a.txt', 'Hello  World\nOther'), quietly)).toBe(2);
  const once = await contents();
  expect(await importTitles(source('a.txt', 'Hello  World\nOther'), quietly)).toBe(0);
  expect(await contents()).toEqual(once);
  const draft = { platform: 'juejin', account: '7', editorId: 'e', openedAt: 0, body: '', title: 'hello world 🎉' };
  expect((await matchesOf(draft)).titled).toMatchObject({ title: 'Hello  World' });
});

describe('our own exports', () => {
  const sample = sampleTables(Date.UTC(2026, 0, 1));

  test('the history comes back with every published post', async () => {
    await db.table('posts').bulkAdd(sample.posts ?? []);
    const published = async (): Promise<string[]> =>
      (await db.posts.filter(({ state }) => state !== 'rejected').toArray())
        .map(({ platform, account, title, url, state, at }) => [platform, account, title, url, state, at].join())
        .sort();
    const [before, csv] = [await published(), await exportHistory(undefined, quietly)];
    expect([...new Uint8Array(await csv.arrayBuffer()).slice(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    await clearDatabase();
    await importTitles(source('history.csv', csv), quietly);
    expect(await published()).toEqual(before);
  });

  test('the audit log gives only the posts that were read back', async () => {
    await db.table('audit').bulkAdd(sample.audit ?? []);
    const log = await exportAudit(undefined, quietly);
    const [first = ''] = (await log.text()).split('\n');
    expect(Object.keys(JSON.parse(first))).toEqual(['time', 'action', 'platform', 'title', 'url', 'code', 'note']);
    expect((await preview('audit.jsonl', log)).adding).toBe(11);
  });

  test.each(['=1+1', '+7', '-x', '@cmd', ' =A1', '007', '1/2'])('%j stays text in a spreadsheet', (title) => {
    expect(toCsv([[title]])).toBe(`"'${title}"\r\n`);
  });

  test('any title survives the round trip through CSV', async () => {
    const titles = fc.string({ unit: fc.constantFrom(...'"\'=,;\n\t 1a深'), minLength: 1 }).map((text) => text.trim());
    const survives = async (title: string): Promise<void> => {
      const file = new File(
        [
          toCsv([
            ['title', 'url'],
            [title, 'x'],
          ]),
        ],
        'a.csv',
      );
      expect((await readTable(file, TITLE_COLUMNS)).map(({ cells }) => cells.title)).toEqual([title]);
    };
    await fc.assert(fc.asyncProperty(titles, survives), { numRuns: 1_000 });
  });
});
