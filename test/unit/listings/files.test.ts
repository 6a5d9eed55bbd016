import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { queriesOf } from '../../../features/listings/model/api/endpoints';
import { correctFeed, verifyCorrection } from '../../../features/listings/model/corrected-feed';
import { excerpts, readFeed } from '../../../features/listings/model/feed';
import { toProblem } from '../../../features/listings/model/problem';
import { readRecords } from '../../../features/listings/model/records';
import { workbook } from '../../fixtures/workbook';
import { adXml, feedXml } from '../../simulators/avito-api';

/** А to я stand together at the end of Windows-1251. */
const cp1251 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter >= 'А' ? 0x350 : 0));
const problemOf = (work: Promise<unknown>) => work.then(() => undefined, toProblem);
const blob = (content) => new Blob([content]);

describe('the feed', () => {
  const ADS = [
    adXml('007'),
    '<Ad>\n<Id><![CDATA[ 7 ]]></Id><Title>Стол &amp; стул</Title><Option><Id>x</Id></Option></Ad>',
  ];

  test.each([
    ['UTF-8', feedXml(ADS)],
    ['a BOM and CRLF', `\ufeff${feedXml(ADS).replaceAll('\n', '\r\n')}`],
    ['Windows-1251', cp1251(feedXml(ADS, 'windows-1251'))],
    ['a BOM before a stale declaration', `\ufeff${feedXml(ADS, 'windows-1251')}`],
    [
      'a plain DOCTYPE and a commented ad',
      `<!DOCTYPE Ads><Ads><!-- ${adXml('1')} -->${ADS.join('')}</Ads><!-- </Ads> -->`,
    ],
  ])('is read and corrected with %s', async (_, content) => {
    const file = blob(content);
    const feed = await readFeed(file);
    const output = await correctFeed(file, feed, [{ id: 'new', xml: adXml('new', 'Шкаф ☃') }]);
    expect((await readFeed(output)).ads.map(({ id, title }) => [id, title])).toEqual([
      ['007', 'Диван 007'],
      ['7', 'Стол & стул'],
      ['new', 'Шкаф ☃'],
    ]);
  });

  test.each([
    [feedXml([adXml('1'), adXml('2', 'A & B;')]), 'ampersand', 4],
    [feedXml([adXml('1'), adXml('2', 'A&nbsp;B')]), 'xml', 4],
    [feedXml([adXml('1'), '<Ad><D><![CDATA[a & b</D></Ad>', '<Ad/>']), 'xml', 4],
    [feedXml([adXml('1'), adXml('2', 'Стол & стул'), adXml('3'), adXml('4')]), 'ampersand', 4],
    [feedXml([adXml('1'), '<Ad><Id>2</Ad>']), 'xml', 4],
    ['<!DOCTYPE Ads [<!ENTITY a "b">]><Ads><Ad><Id>&a;</Id></Ad></Ads>', 'entities', undefined],
    [cp1251(feedXml(ADS)), 'feed-encoding', 'UTF-8'],
    [Buffer.from(`\ufeff${feedXml(ADS, 'UTF-16')}`, 'utf16le'), 'feed-encoding', 'UTF-8'],
    [feedXml(ADS, 'ansi'), 'feed-encoding', 'ansi'],
    ['<yml_catalog/>', 'not-feed', 'yml_catalog'],
    ['', 'xml', 1],
  ])('refuses %#', async (content, reason, value) => {
    const problem = await problemOf(readFeed(blob(content)));
    expect([problem.reason, problem.values[0]]).toEqual([reason, value]);
  });

  test('each entry is cut out exactly, wherever the pieces of a large file end', async () => {
    const ads = ['<Ad\r\n a="1>"><Id>я😀</Id></Ad >', '<Ad><Id>2</Id></Ad>'];
    const tail = `${ads.join('\r\n')}</Ads>`;
    for (let back = 0; back <= Buffer.byteLength(tail); back++) {
      const text = `${'<Ads>'.padEnd(2 ** 19 - back)}${tail}`;
      const feed = await readFeed(blob(text));
      const cut = [];
      for await (const [, xml] of excerpts(blob(text), feed.ads)) cut.push(xml);
      expect([cut, text.slice(feed.closesAt)]).toEqual([ads, '</Ads>']);
    }
  });

  test('a correction adds its entry and changes no other character', async () => {
    const description = fc.string({ unit: fc.constantFrom('</Ads>', '<Ad>', 'я', '\r\n', '😀', '$&', ']') });
    const property = fc.asyncProperty(fc.array(description, { minLength: 2 }), async (texts) => {
      const [xml, ...others] = texts.map((text, id) => `<Ad><Id>${id}</Id><D><![CDATA[${text}]]></D></Ad>`);
      const file = blob(feedXml(others));
      const output = await correctFeed(file, await readFeed(file), [{ id: '0', xml }]);
      expect(await output.text()).toBe(feedXml([...others, `  ${xml}`]));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([
    ['a lost ad', [adXml('1'), adXml('3')], '3'],
    ['a changed ad', [adXml('1'), adXml('2', 'x'), adXml('3')], '3'],
    ['a repeated id', [adXml('1'), adXml('2'), adXml('2')], '2'],
    ['broken XML', [adXml('1'), adXml('2'), '<Ad>'], '3'],
  ])('the check of a correction catches %s', async (_, ads, id) => {
    const file = blob(feedXml([adXml('1'), adXml('2')]));
    const check = verifyCorrection(blob(feedXml(ads)), file, await readFeed(file), [{ id, xml: adXml(id) }]);
    expect((await problemOf(check)).reason).toBe('not-verified');
  });
});

describe('the records', () => {
  const read = (content, options?, name = 'a.csv') => readRecords(new File([content], name), options);
  const paged = (meta: object) =>
    JSON.stringify({
      meta,
      items: [
        { id: '007', title: 'Диван', active: true },
        { id: 8, title: 'Стол', active: false },
      ],
    });
  const RUSSIAN =
    'Остатки на складе;;\r\n;;\r\nАртикул;Наименование;Статус\r\n007;Диван;В продаже\r\n8;Стол;ПРОДАНО\r\nИтого:;;\r\n';

  test.each([
    [RUSSIAN],
    [cp1251(RUSSIAN), { encoding: 'windows-1251' }],
    ['id,title,active\n"=""007""",Диван,1\n8,Стол,0'],
    ['id,title,deleted\n007,Диван,\n8,Стол,да'],
    [
      'id,мой код,title,status\n1,007,Диван,blocked\n2,8,Стол,5',
      { idHeading: 'Мой код', meanings: [['5', 'withdrawn']] },
    ],
    ['{"items":[{"id":"007","title":"Диван","active":true},{"id":8,"title":"Стол","active":false}]}', {}, 'a.json'],
    [
      workbook({
        Склад: [['Остатки'], ['Артикул', 'Название', 'Продано'], ['007', 'Диван', false], [8, 'Стол', true]],
      }),
      {},
      'a.xlsx',
    ],
    [
      'Вещь;Шифр;Есть\nДиван;007;да\nСтол;8;нет',
      { choice: { columns: { id: 'Шифр', title: 'Вещь', active: 'Есть' } } },
    ],
    ['id;title;status\n007;Диван;active\nСтраница 1 из 2\n8;Стол;sold\nСтраница 2 из 2\nВсего записей: 2'],
    [paged({ total: 2, page: 1, per_page: 50, pages: 1, next: null, has_more: false }), {}, 'a.json'],
  ])('export %# gives the same items', async (...given) => {
    expect((await read(...given)).items).toMatchObject([
      { id: '007', title: 'Диван', withdrawn: false },
      { id: '8', title: 'Стол', withdrawn: true },
    ]);
  });

  test('Avito’s numbers alone will do', async () => {
    expect((await read('Номер объявления;Заголовок\n7 000 000 001;Диван')).items).toMatchObject([
      { id: '', avitoId: '7000000001' },
    ]);
  });

  test('a chosen column of Avito’s numbers will do', async () => {
    const { items } = await read('Вещь;Номер\nДиван;7000000001', { choice: { columns: { avitoId: 'Номер' } } });
    expect(items).toMatchObject([{ id: '', avitoId: '7000000001' }]);
  });

  test('an id that is both withdrawn and wanted is withdrawn, and is named', async () => {
    expect(await read('id,status\n1,active\n1,sold\n,Итого')).toMatchObject({
      items: [{ id: '1', withdrawn: true }],
      flaws: [
        { kind: 'record-repeated', line: 3 },
        { kind: 'record-no-id', line: 4 },
      ],
    });
  });

  test.each([
    ['id,status\n1,Резерв\n2,\n3,active', 'statuses', ['Резерв', '']],
    ['id;title\n1,23457E+11;Диван', 'rounded-id', [2, '1,23457E+11']],
    ['id,title,status\n1,Диван, угловой,sold', 'shifted', [2, 'sold']],
    [cp1251(RUSSIAN), 'encoding', ['UTF-8']],
    [paged({ total: 900 }), 'paged', ['total: 900']],
    [paged({ paging: { current_page: 2 } }), 'paged', ['current_page: 2']],
    [paged({ nextHref: 'https://seller.example/?token=a' }), 'paged', ['nextHref']],
    ['Страница 1 из 3;\nid;title\n1;Диван\n', 'paged', ['Страница 1 из 3']],
    ['id,title\n1,Диван\n"Showing 1 to 1 of 1,200"\n', 'paged', ['Showing 1 to 1 of 1,200']],
    [workbook({ Склад: [['id', 'title'], [1, 'Диван'], ['Всего записей: 40']] }), 'paged', ['Всего записей: 40']],
    ['id;title;price\n1;"Диван; угловой";900\n2;Стол;100\n3;Шк', 'cut-row', []],
  ])('asks about export %#', async (content, reason, values) => {
    expect(await problemOf(read(content))).toEqual({ reason, values });
  });
});

test('a query stays short, and leaves out an id that would be read as two', () => {
  const long = Array.from({ length: 60 }, (_, index) => `${'я'.repeat(98)}${index}`);
  const queries = queriesOf(['a,b', ...long]);
  expect(queries.flat()).toEqual(long);
  expect(Math.max(...queries.map((ids) => encodeURIComponent(ids.join()).length))).toBeLessThan(4_100);
});
