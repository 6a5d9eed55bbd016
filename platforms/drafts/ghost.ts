import { z } from 'zod';
import { itemsOf, pagingOf, readAdmin } from '../ghost';
import type { DraftSource } from './source';

export function ghostDrafts(home: string): DraftSource {
  return {
    draftUrl: (id) => `${home}/ghost/#/editor/post/${encodeURIComponent(id)}`,

    async readDrafts(http, _account, page) {
      const reply = await readAdmin(
        http,
        home,
        `posts/?filter=status:draft&order=id%20desc&limit=100&page=${page}&fields=id,title`,
      );
      return {
        drafts: itemsOf(reply, 'post', z.object({ id: z.string(), title: z.string() })),
        more: pagingOf(reply).more,
      };
    },
  };
}
