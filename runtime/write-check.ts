import { type DBCore, Dexie, type Middleware } from 'dexie';
import { repaired } from './repairs';

type FlawOf = (table: string, row: unknown) => string | undefined;
let flawOf: FlawOf = () => undefined;

/** The rows' schemas belong to the history and to the features, which hand them in as they load. */
export function checkRowsWith(check: FlawOf): void {
  flawOf = check;
}

/** Repairs every row on its way into the database, and refuses one that would make a backup unrestorable. */
export const writeCheck: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'write-check',
  // Above the journal and live queries, which must see a row's key as it is stored.
  level: 20,
  create: (below) => ({
    ...below,
    table(name) {
      const table = below.table(name);
      return {
        ...table,
        mutate(request) {
          if (request.type !== 'add' && request.type !== 'put') return table.mutate(request);
          // An upgrade must keep even a row that it cannot repair, or the database would never open.
          if ((request.trans as IDBTransaction).mode === 'versionchange') return table.mutate(request);
          const values = request.values.map((row) => repaired(name, row));
          const flawed = values.findIndex((row) => flawOf(name, row));
          if (flawed >= 0) return Dexie.Promise.reject(new TypeError(`${name}, ${flawOf(name, values[flawed])}`));
          return table.mutate({ ...request, values });
        },
      };
    },
  }),
};
