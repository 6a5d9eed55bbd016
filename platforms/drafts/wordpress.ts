import { z } from 'zod';
import { readJson } from '../support/replies';
import { rest } from '../wordpress/rest';
import type { DraftSource } from './source';

const rows = z.array(z.object({ id: z.number(), title: z.object({ raw: z.string() }) }));

export function wordpressDrafts(home: string): DraftSource {
  return {
    draftUrl: (id) => `${home}/wp-admin/post.php?post=${encodeURIComponent(id)}&action=edit`,

    async readDrafts(http, account, page) {
      // By id, because drafts of one date would shuffle between pages.
      const query = `context=edit&status=draft&author=${account}&orderby=id&per_page=100&page=${page}&_fields=id,title.raw`;
      const reply = await rest(http, home, 'wp/v2/posts', query);
      const drafts = readJson(reply, rows).map(({ id, title }) => ({ id: String(id), title: title.raw }));
      return { drafts, more: page < Number(reply.headers['x-wp-totalpages']) };
    },
  };
}
