// The part of Dexie that the background uses, in memory. Through IndexedDB, 100,000 runs would take hours.
import { AsyncLocalStorage } from 'node:async_hooks';

const valueAt = (row, path: string) => {
  if (path.startsWith('['))
    return path
      .slice(1, -1)
      .split('+')
      .map((part) => valueAt(row, part));
  return path.split('.').reduce((value, name) => value?.[name], row);
};

function compare(a, b): number {
  if (!Array.isArray(a)) return a < b ? -1 : Number(a > b);
  return a.map((part, index) => compare(part, b[index])).find(Boolean) ?? 0;
}

const copy = (row) => row && { ...row };

function collection(rows: () => object[]) {
  const narrowed = (test) => collection(() => rows().filter(test));
  return {
    filter: narrowed,
    and: narrowed,
    reverse: () => collection(() => rows().toReversed()),
    limit: (count) => collection(() => rows().slice(0, count)),
    first: async () => copy(rows()[0]),
    count: async () => rows().length,
    toArray: async () => rows().map(copy),
  };
}

function table(primary: string) {
  const rows = new Map<string, object>();
  const idOf = (key) => JSON.stringify(key);
  const put = async (row) => void rows.set(idOf(primary ? valueAt(row, primary) : rows.size), copy(row));
  const get = async (key) => copy(rows.get(idOf(key)));
  const keyFields = (key) =>
    Object.fromEntries(
      primary
        .replace(/[[\]]/g, '')
        .split('+')
        .map((name, index) => [name, [key].flat()[index]]),
    );
  return {
    ...collection(() => [...rows.values()]),
    rows,
    get,
    put,
    add: put,
    bulkGet: (keys) => Promise.all(keys.map(get)),
    bulkPut: (many) => Promise.all(many.map(put)),
    delete: async (key) => void rows.delete(idOf(key)),
    update: async (key, changes) => rows.has(idOf(key)) && put({ ...rows.get(idOf(key)), ...changes }),
    upsert: (key, changes) => put({ ...keyFields(key), ...rows.get(idOf(key)), ...changes }),
    where(index: string) {
      const valuesOf = (row) =>
        (index === 'keys' ? row.keys : [valueAt(row, index)]).filter((value) => value !== undefined);
      const having = (test) =>
        collection(() =>
          [...rows.values()]
            .filter((row) => valuesOf(row).some(test))
            .sort((a, b) => compare(valuesOf(a), valuesOf(b))),
        );
      return {
        equals: (wanted) => having((value) => compare(value, wanted) === 0),
        anyOf: (...wanted) => having((value) => wanted.flat().includes(value)),
        above: (low) => having((value) => compare(value, low) > 0),
        belowOrEqual: (high) => having((value) => compare(value, high) <= 0),
        between: (low, high, withLow = true) =>
          having((value) => compare(value, low) >= Number(!withLow) && compare(value, high) < 0),
      };
    },
  };
}

/** `keys` gives each table's primary key. Transactions run one at a time, as they do when they share tables. */
export function memoryDatabase(keys: Record<string, string>) {
  const tables = Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, table(key)]));
  const inside = new AsyncLocalStorage<true>();
  let last = Promise.resolve();
  return {
    ...tables,
    tables: Object.values(tables),
    transaction(...args) {
      const work = args.at(-1);
      if (inside.getStore()) return work();
      const result = last.then(() => inside.run(true, work));
      last = result.catch(() => {});
      return result;
    },
  };
}
