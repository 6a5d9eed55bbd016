import { describe, expect, test } from 'vitest';
import { toPost } from '../../../core/identity';
import { bilibiliVideo } from '../../../platforms/bilibili-video';
import { douyin } from '../../../platforms/douyin';
import { juejin } from '../../../platforms/juejin';
import { zhihu } from '../../../platforms/zhihu';
import { absenceOf } from '../../../publish/background/absence';
import { advance } from '../../../publish/model/attempt';

const T = 1_800_000_000_000;
const owner = { platform: 'p', account: 'a' };
const sent = {
  ...owner,
  id: '1',
  title: '周末去爬山的照片',
  state: 'submitted',
  pressedAt: T,
  changedAt: T,
  request: { id: 'r', url: '', at: T },
  reply: { status: 200, at: T },
};
const row = (title: string, publishedAt = T) =>
  toPost({ id: '9', title, url: '', state: 'live', publishedAt }, { ...owner, source: 'platform', now: T + 1 });
const said = (text: string) => ({ ...sent, pageError: { text, refusal: false } });

describe('a post that no read has shown', () => {
  test('is absent beside other posts, and beside an old one without a title', () => {
    expect(absenceOf(douyin, sent, [row('别的'), row('', T - 86_400_000)]).kind).toBe('absent');
  });

  test('is not absent if its title could not be read', () => {
    for (const platform of [douyin, juejin])
      expect(() => absenceOf(platform, { ...sent, title: '', draftId: '7' }, [])).toThrow('untitled');
  });

  test('needs no title where sending its id again makes no copy', () => {
    expect(absenceOf({ ...juejin, keepsId: true }, { ...sent, title: '', draftId: '7' }, []).kind).toBe('absent');
  });

  test.each(['', '周末去爬山'])('is not absent beside a new row titled %j', (title) => {
    expect(() => absenceOf(douyin, sent, [row(title)])).toThrow('hidden');
  });
});

describe('a refusal inside HTTP 200', () => {
  const TOO_FAST = '您投稿的频率过快，请稍等30秒';
  const stateAfter = (attempt, finding, delay = 2_000) =>
    advance(attempt, { type: 'read', finding, startedAt: T + delay }, T + delay).attempt.state;
  const cleanRead = (platform, attempt, delay?: number) => stateAfter(attempt, absenceOf(platform, attempt, []), delay);

  test('fails once a clean read lacks the post', () => {
    expect(cleanRead(bilibiliVideo, said(TOO_FAST))).toBe('failed');
    expect(cleanRead(zhihu, said('近期发布频率过高，请24小时后重试~'))).toBe('failed');
  });

  test('keeps the lock on its words alone, on other words, on an early read and after a gateway error', () => {
    expect(stateAfter(said(TOO_FAST), { kind: 'unreadable', problem: 'firewall' })).toBe('submitted');
    expect(cleanRead(bilibiliVideo, said('网络异常，请稍后重试'))).toBe('submitted');
    expect(cleanRead(bilibiliVideo, said(TOO_FAST), 500)).toBe('submitted');
    expect(cleanRead(bilibiliVideo, { ...said(TOO_FAST), reply: { status: 504, at: T } })).toBe('submitted');
    expect(() => absenceOf(zhihu, said('发布失败'), [])).toThrow('unlisted');
  });
});
