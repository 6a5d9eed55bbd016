import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { MAX_UNPACKED_MB } from '../../../history/files/limits';
import type { ColumnChoice } from '../../../history/files/table/choice';
import { readLayout, readTable } from '../../../history/files/table/read';
import { TITLE_COLUMNS, type TitleField } from '../../../history/files/titles';
import { workbook } from '../../fixtures/workbook';

type Choice = ColumnChoice<TitleField>;
const layout = (name: string, content: BlobPart, choice?: Choice) =>
  readLayout(new File([content], name), TITLE_COLUMNS, undefined, choice);
const cells = async (name: string, content: BlobPart, choice?: Choice) =>
  (await readTable(new File([content], name), TITLE_COLUMNS, undefined, choice)).map((row) => row.cells);
const titles = async (name: string, content: BlobPart) => (await cells(name, content)).map(({ title }) => title);

describe('a pasted list', () => {
  const memoir = 'Name, Date, and Place: a memoir';
  test.each([
    [['One', 'Two', memoir, 'Four', 'Five']],
    [[memoir, 'Two']],
    [['One', memoir]],
    [['One', memoir, 'Eat, Pray, Love', 'Guns, Germs, and Steel']],
    [['One', 'Title | Link', 'Three']],
    [['Eat, Pray, Love', 'Guns, Germs, and Steel']],
    [['Daily notes, 2026-01-25', 'Daily notes, 2026-01-26']],
    [['1.5 is out', '2.0 is out']],
  ])('keeps every line of %j', async (lines) => expect(await titles('list.txt', lines.join('\n'))).toEqual(lines));

  test.each([
    ['1.第一篇\n2.2025年总结', ['第一篇', '2025年总结']],
    ['11. One\n12. Two\n13. Three', ['One', 'Two', 'Three']],
    ['（2）二\n（1）一', ['二', '一']],
    ['1.\tOne\n2.\tTwo', ['One', 'Two']],
    ['My posts:\n- One\n- Two', ['One', 'Two']],
    ['One\r\n"Two\n""lines"""\r\n"Three"', ['One', 'Two\n"lines"', '"Three"']],
  ])('%j', async (text, expected) => expect(await titles('list.txt', text)).toEqual(expected));
});

test.each([
  ['list.txt', 'One\t2026-01-25\nTwo\t2026-01-26'],
  ['list.txt', '1\t2026-01-25\tOne\t350\n2\t2026-01-26\tTwo\t12'],
  ['list.txt', 'One,2026-01-25\nTwo,2026-01-26'],
  ['list.txt', '| Title | Date |\n| --- | :---: |\n| One | 2026-01-25 |\n| Two | 2026-01-26 |'],
  ['a.csv', 'One;2026-01-25\nTwo;2026-01-26'],
  ['a.csv', 'Titre,Jour\nOne,2026-01-25\nTwo,2026-01-26'],
  ['a.csv', '作者名称,文章名称,日期\nAnn,One,2026-01-25\nAnn,Two,2026-01-26'],
  ['a.csv', '作品名称,作者,日期\nOne,Ann,2026-01-25\nTwo,Ann,2026-01-26'],
  ['a.csv', 'Автор;Название статьи;Дата\nAnn;One;2026-01-25\nAnn;Two;2026-01-26'],
])('the columns are evident in %s: %j', async (name, text) => {
  expect(await cells(name, text)).toEqual([
    { title: 'One', date: '2026-01-25' },
    { title: 'Two', date: '2026-01-26' },
  ]);
});

describe('the user’s choice of columns', () => {
  const text = 'Mes articles\nAuteur;Titre;Jour\nAnn;One;2026-01-25';

  test('is asked for where two columns could hold the titles', async () => {
    await expect(cells('a.csv', text)).rejects.toMatchObject({ reason: 'no-header' });
    expect(await layout('a.csv', text)).toMatchObject({
      choice: { headerRow: 2, columns: { date: 'Jour' } },
      columns: [{ label: 'Auteur' }, { label: 'Titre', example: 'One' }, { label: 'Jour' }],
    });
  });

  test('starts from no headings for a lone column, so that its first title is not lost', async () => {
    expect((await layout('a.xlsx', workbook({ Posts: [['One'], ['Two']] })))?.choice.headerRow).toBe(0);
  });

  test('follows a column that has moved, and refuses a file without it', async () => {
    const choice = { headerRow: 1, columns: { title: 'Titre' } };
    expect(await cells('a.csv', 'Titre;Auteur\nOne;Ann', choice)).toEqual([{ title: 'One' }]);
    expect(await cells('a.csv', 'Auteur;Titre\nAnn;One', choice)).toEqual([{ title: 'One' }]);
    await expect(cells('a.csv', 'Auteur;Nom\nAnn;One', choice)).rejects.toMatchObject({ reason: 'no-column' });
  });

  test.each([
    ['a.csv', 'Ann,One', { headerRow: 0, columns: { title: '(B)' } }],
    ['a.csv', 'One', { headerRow: 0, columns: { title: '(A)' } }],
    ['a.csv', 'title,title\nAnn,One', { columns: { title: 'title (B)' } }],
    ['a.json', '[{"name":"Ann","titre":"One"}]', { columns: { title: 'titre' } }],
  ])('outranks the headings of %s: %j', async (name, content, choice) => {
    expect(await cells(name, content, choice)).toEqual([{ title: 'One' }]);
  });
});

describe('a workbook', () => {
  test('gives dates as they are shown and long numbers whole, under any file name', async () => {
    const book = workbook({
      Notes: [['Read me']],
      Posts: [
        ['My posts'],
        [],
        ['标题', 'Date', 'account_id'],
        ['A & <B>', { day: 46047.625 }, 12345678901234567891n],
        [1984],
      ],
    });
    expect(await cells('export', book)).toEqual([
      { title: 'A & <B>', date: '2026-01-25 15:00:00', account: '12345678901234567891' },
      { title: '1984', date: '', account: '' },
    ]);
  });

  test('with titles on two sheets is read only when one is chosen', async () => {
    const book = workbook({ Drafts: [['Title'], ['One']], Live: [['Title'], ['Two']] });
    await expect(cells('a.xlsx', book)).rejects.toMatchObject({ reason: 'sheets', values: ['Drafts, Live'] });
    expect((await layout('a.xlsx', book))?.sheets).toEqual(['Drafts', 'Live']);
    expect(await cells('a.xlsx', book, { sheet: 'Live' })).toEqual([{ title: 'Two' }]);
  });

  test('that is cut short, or would unpack beyond the limit, is refused', async () => {
    const book = workbook({ Posts: [['Title'], [randomBytes(400_000).toString('hex')]] });
    await expect(cells('a.xlsx', book.slice(0, 200))).rejects.toMatchObject({ reason: 'workbook' });
    // The unpacked size of the last part, in the zip file's directory.
    const size = Buffer.from(book).lastIndexOf('PK\x01\x02') + 24;
    new DataView(book.buffer).setUint32(size, MAX_UNPACKED_MB * 1_000_000 + 1, true);
    await expect(cells('a.xlsx', book)).rejects.toMatchObject({ reason: 'large-workbook' });
  });
});
