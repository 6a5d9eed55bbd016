import type { DBCore, Middleware } from 'dexie';
import { repaired } from './repairs';

/** Repairs every row on its way into the database, so that no writer has to remember to. */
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
          const values = request.values.map((row) => repaired(name, row));
          return table.mutate({ ...request, values });
        },
      };
    },
  }),
};
