import { z } from 'zod';
import type { HttpReply } from '../../core/http';
import type { PostState, Row } from '../../core/model';
import type { PageDescription } from '../../core/page-description';
import type { Http, Platform } from '../support/platform';
import { parseJson, ReadError, readJson, textOf, unexpected } from '../support/replies';

export const WORDPRESS_PREFIX = 'wordpress:';

/** A scheduled or pending post is not live yet, but writing it again would make two. */
const STATES = new Map<unknown, PostState>([
  ['publish', 'live'],
  ['private', 'live'],
  ['future', 'scheduled'],
  ['pending', 'in-review'],
]);

const FIELDS = '_fields=id,title.raw,status,link,date_gmt,modified_gmt';

// `title.raw` is as typed; the rendered title loses anything that looks like a tag.
const post = z.object({
  id: z.number(),
  title: z.object({ raw: z.string() }),
  status: z.string(),
  link: z.string(),
  date_gmt: z.string().nullable(),
  modified_gmt: z.string().nullish(),
});

const restError = z.object({ code: z.string() });

const page: PageDescription = {
  editors: ['/wp-admin/post-new\\.php', '/wp-admin/post\\.php\\?.*\\bpost=\\d+'],
  editorWhen: '#post_type[value="post"]',
  // Block editor (in the canvas frame since 6.3), then classic editor.
  title: [
    '.editor-post-title__input',
    '.wp-block-post-title[contenteditable]',
    'input#title',
    'input[name="post_title"]',
  ],
  body: ['.is-root-container', 'body#tinymce', 'textarea#content'],
  htmlFields: ['textarea#content'],
  extras: ['textarea#excerpt'],
  blockEditorWhen: 'body.block-editor-page',
  draftId: '#post_ID',
  account: { selector: '#user-id', attribute: 'value', pattern: '(\\d+)' },
  publish: {
    selectors: ['.editor-post-publish-button', '#publish', '[type="submit"][name="publish"]'],
    texts: ['Publish', '发布', '發佈', '發布', 'Опубликовать'],
  },
  opener: { selectors: ['.editor-post-publish-panel__toggle'] },
  // The classic editor renames its button where it would not publish.
  never: { selectors: ['.editor-post-publish-panel__toggle', '#publish[name="save"]', '.edit-timestamp'] },
  update: {
    when: '#publish[name="save"], .editor-post-switch-to-draft, #original_post_status:is([value="publish"], [value="future"], [value="private"])',
    texts: ['Update', 'Save', '更新', '保存', '儲存', 'Обновить', 'Сохранить'],
    recaptions: true,
  },
};

function toRow({ id, title, status, link, date_gmt, modified_gmt }: z.infer<typeof post>): Row {
  return {
    id: String(id),
    draftId: String(id),
    title: title.raw,
    url: link,
    state: STATES.get(status) ?? 'gone',
    publishedAt: Date.parse(`${date_gmt}Z`) || undefined,
    revision: modified_gmt ?? '',
  };
}

/** Cookies alone do not sign in a REST call. A nonce lasts for hours, so it is kept until it is refused. */
const nonces = new Map<string, string>();

/** Plugins print PHP warnings ahead of replies, which is one way that a publish seems to fail. */
function withoutWarnings(reply: HttpReply): HttpReply {
  const start = reply.headers['content-type']?.includes('json') ? /\[\{"|\{"|\[\]\s*$/ : /^(?:\[\{"|\{"|\[\]\s*$)/m;
  return { ...reply, text: reply.text.slice(Math.max(0, reply.text.search(start))) };
}

export async function rest(http: Http, home: string, route: string, query: string): Promise<HttpReply> {
  const kept = nonces.get(home);
  const nonce = kept ?? (await readNonce(http, home));
  // `/wp-json/` answers with the home page under plain permalinks; this form works under all.
  const url = `${home}/index.php?rest_route=/wp/v2/${route}&${query}`;
  const reply = withoutWarnings(await http({ url, headers: { 'x-wp-nonce': nonce } }));
  if (reply.status !== 401 && reply.status !== 403) {
    nonces.set(home, nonce);
    return reply;
  }
  nonces.delete(home);
  return kept ? rest(http, home, route, query) : reply;
}

async function readNonce(http: Http, home: string): Promise<string> {
  const reply = await http({ url: `${home}/wp-admin/admin-ajax.php?action=rest-nonce` });
  const nonce = /\b[0-9a-f]{10}$/.exec(reply.text.trim())?.[0];
  if (nonce) return nonce;
  throw reply.text.trim() === '0' ? new ReadError('signed-out') : unexpected(reply);
}

function errorCode(reply: HttpReply): string | undefined {
  return restError.safeParse(parseJson(reply.text)).data?.code;
}

/** The WordPress site whose dashboard is at `${home}/wp-admin/`. */
export function wordpress(home: string): Platform {
  return {
    id: WORDPRESS_PREFIX + home,
    name: `WordPress ${home.replace(/^https?:\/\//, '')}`,
    hosts: [new URL(home).hostname],
    keepsId: true,
    page,

    classify({ url, fields }) {
      const route = url.searchParams.get('rest_route') ?? url.pathname;
      const blockPost = /\/wp\/v2\/posts\/(\d+)\/?$/.exec(route)?.[1];
      if (blockPost && STATES.has(fields.status)) {
        return { draftId: blockPost, title: textOf(fields.title), sharedAddress: true };
      }
      // The classic form's `post_status` still says draft; the pressed button's name decides.
      if (url.pathname.endsWith('/wp-admin/post.php') && fields.publish && fields.post_type === 'post') {
        return { draftId: textOf(fields.post_ID), title: textOf(fields.post_title), sharedAddress: true };
      }
      return 'other';
    },

    postsUrl: () => `${home}/wp-admin/edit.php`,

    deleteUrl: ({ id }) => `${home}/wp-admin/post.php?post=${encodeURIComponent(id)}&action=edit`,

    async readAccount(http) {
      return String(readJson(await rest(http, home, 'users/me', '_fields=id'), z.object({ id: z.number() })).id);
    },

    async readList(http, account, pageNumber) {
      const statuses = [...STATES.keys()].join();
      const query = `context=edit&status=${statuses}&author=${account}&per_page=100&page=${pageNumber}&${FIELDS}`;
      const reply = await rest(http, home, 'posts', query);
      if (errorCode(reply) === 'rest_post_invalid_page_number') return { rows: [], more: false };
      const rows = readJson(reply, z.array(post)).map(toRow);
      // Rows that the user may not edit are dropped after paging, so a short page is not the last.
      const more = pageNumber < Number(reply.headers['x-wp-totalpages']) || rows.length === 100;
      return { rows, more, total: Number(reply.headers['x-wp-total']) || undefined };
    },

    async readBodies(http, ids) {
      const query = `context=edit&status=${[...STATES.keys()]}&include=${ids.map(encodeURIComponent)}&per_page=100&_fields=id,content.raw`;
      const bodies = z.array(z.object({ id: z.number(), content: z.object({ raw: z.string() }) }));
      return readJson(await rest(http, home, 'posts', query), bodies).map(({ id, content }) => ({
        id: String(id),
        html: content.raw,
      }));
    },

    // A draft's own page answers 200 with its title to its author, so the status has to come from the API.
    async readPost(http, { draftId }) {
      if (!draftId) return undefined;
      const reply = await rest(http, home, `posts/${encodeURIComponent(draftId)}`, `context=edit&${FIELDS}`);
      if (errorCode(reply) === 'rest_post_invalid_id') return undefined;
      const row = toRow(readJson(reply, post));
      return row.state === 'gone' ? undefined : row;
    },
  };
}
