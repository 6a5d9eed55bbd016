import { avito } from './avito';
import { bilibiliArticle } from './bilibili-article';
import { bilibiliVideo } from './bilibili-video';
import { csdn } from './csdn';
import { douyin } from './douyin';
import { ithelp } from './ithelp';
import { juejin } from './juejin';
import type { Platform } from './support/platform';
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
