import { type DBCore, type DBCoreMutateRequest, Dexie, type Middleware } from 'dexie';

export type PostKey = [platform: string, id: string];

/** The posts that one write touched. Without keys, it may have been any. */
export interface PostChange {
  keys?: PostKey[];
}

/** Past this many keys, reading every post in order is quicker than looking each one up. */
export const MAX_CHANGED_KEYS = 1_000;

function changeOf(request: DBCoreMutateRequest): PostChange {
  if (request.type === 'deleteRange') return {};
  const keys = request.type === 'delete' ? request.keys : request.values.map(({ platform, id }) => [platform, id]);
  return keys.length > MAX_CHANGED_KEYS ? {} : { keys };
}

/** Notes every write to `posts` in the same transaction, so that no writer has to remember the catalog. */
export const journal: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'journal',
  create: (below) => ({
    ...below,
    transaction(stores, mode, options) {
      const writesPosts = mode === 'readwrite' && stores.includes('posts');
      return below.transaction(writesPosts ? [...new Set([...stores, 'journal'])] : stores, mode, options);
    },
    table(name) {
      const table = below.table(name);
      if (name !== 'posts') return table;
      return {
        ...table,
        mutate: (request) =>
          Dexie.Promise.all([
            table.mutate(request),
            below.table('journal').mutate({ type: 'add', trans: request.trans, values: [changeOf(request)] }),
          ]).then(([response]) => response),
      };
    },
  }),
};
