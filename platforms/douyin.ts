import { z } from 'zod';
import type { PostState, Row } from '../core/model';
import { fieldAt, idText } from './support/fields';
import type { Platform } from './support/platform';
import { ReadError, readJson, textOf } from './support/replies';

const SITE = 'https://creator.douyin.com';

const flag = z.coerce.boolean().optional();

// Not the reply's parallel `items`, whose ids are numbers that lose digits.
const work = z.object({
  aweme_id: idText,
  item_title: z.string().nullish(),
  create_time: z.number(),
  status: z.object({ in_reviewing: flag, is_prohibited: flag, is_delete: flag }),
});

const works = z.object({
  status_code: z.number(),
  aweme_list: z.array(work).nullish(),
  has_more: flag,
  max_cursor: idText.optional(),
  total: z.number().optional(),
});

function stateOf({ in_reviewing, is_prohibited, is_delete }: z.infer<typeof work>['status']): PostState {
  if (is_delete) return 'gone';
  if (in_reviewing) return 'in-review';
  return is_prohibited ? 'rejected' : 'live';
}

function toRow({ aweme_id: id, item_title, create_time, status }: z.infer<typeof work>): Row {
  const url = `https://www.douyin.com/video/${id}`;
  return { id, title: item_title ?? '', url, state: stateOf(status), publishedAt: create_time * 1000 };
}

export const douyin: Platform = {
  id: 'douyin',
  name: 'Douyin 抖音',
  accountNameAt: 'user.nickname',
  hosts: ['creator.douyin.com'],
  titleLimit: 30,
  bodyIsCaption: true,
  listFollowsSession: true,
  page: {
    editors: ['^https://creator\\.douyin\\.com/creator-micro/content/(?:publish|post/(?:video|image|article))\\b'],
    // It can render 40 seconds after the page.
    title: ['input[placeholder*="作品标题"]'],
    body: ['div.zone-container[contenteditable="true"]', '[data-slate-editor="true"]', '.ProseMirror'],
    // It has no stable class. 定时发布 is a radio option.
    publish: { texts: ['发布'] },
    // An edit has the same path as a new post.
    update: { addresses: ['[?&]mid=\\d+', '[?&]enter_from=edit_item'], texts: ['提交修改'] },
  },

  classify({ url: { pathname }, fields }) {
    if (/^\/web\/api\/media\/aweme\/create_v2\/?$/.test(pathname)) {
      return { title: textOf(fieldAt(fields, 'item.common.item_title')) };
    }
    return /^\/web\/api\/media\/(?:update|aweme\/draft)\b/.test(pathname) ? 'other' : undefined;
  },

  postsUrl: () => `${SITE}/creator-micro/content/manage`,

  async readAccount(http) {
    const info = z.object({ user: z.object({ uid: idText }).nullish() });
    const { user } = readJson(await http({ url: `${SITE}/web/api/media/user/info/` }), info);
    if (!user) throw new ReadError('signed-out');
    return user.uid;
  },

  // Most creator calls are signed; this one and the account's are not.
  async readList(http, _account, _page, cursor = '0') {
    const query = `status=0&count=12&max_cursor=${encodeURIComponent(cursor)}&scene=star_atlas&device_platform=android&aid=1128`;
    const reply = readJson(await http({ url: `${SITE}/janus/douyin/creator/pc/work_list?${query}` }), works);
    const { status_code, aweme_list, has_more, max_cursor, total } = reply;
    // No error code is known, not even the one for signed out.
    if (status_code !== 0) throw new ReadError('server');
    const lacksRows = !aweme_list && total !== 0;
    if (lacksRows || has_more === undefined || (has_more && !max_cursor)) throw new ReadError('shape');
    return { rows: (aweme_list ?? []).map(toRow), total, more: has_more, cursor: max_cursor };
  },
};
