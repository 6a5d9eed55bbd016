import { avito } from './avito';
import { bilibiliArticle } from './bilibili-article';
import { bilibiliVideo } from './bilibili-video';
import { csdn } from './csdn';
import { douyin } from './douyin';
import { ghost } from './ghost';
import { ithelp } from './ithelp';
import { juejin } from './juejin';
import type { Platform } from './support/platform';
import type { SelfHosted } from './support/self-hosted';
import { wordpress } from './wordpress';
import { rednote, xiaohongshu } from './xiaohongshu';
import { xueqiu } from './xueqiu';
import { zhihu } from './zhihu';

/** The platforms with fixed hosts. The manifest's permissions come from this list. */
export const BUILT_IN: Platform[] = [
  juejin,
  ithelp,
  xiaohongshu,
  rednote,
  xueqiu,
  bilibiliVideo,
  bilibiliArticle,
  avito,
  zhihu,
  csdn,
  douyin,
];

export const SELF_HOSTED: SelfHosted[] = [wordpress, ghost];
