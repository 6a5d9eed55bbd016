import { Avito } from './avito';
import { createBilibili } from './bilibili';
import { Csdn } from './csdn';
import { Douyin } from './douyin';
import { Ithelp } from './ithelp';
import { Juejin } from './juejin';
import type { Site } from './types';
import { Xiaohongshu } from './xiaohongshu';
import { Xueqiu } from './xueqiu';
import { Zhihu } from './zhihu';

export type * from './types';
export { Avito, Csdn, createBilibili, Douyin, Ithelp, Juejin, Xiaohongshu, Xueqiu, Zhihu };

/** A simulator listed here is served, and run through every suite that loops over the sites. */
export const createSimulators = (): Site[] => [
  new Juejin(),
  new Ithelp(),
  new Xiaohongshu(),
  new Xueqiu(),
  ...createBilibili(),
  new Avito(),
  new Zhihu(),
  new Csdn(),
  new Douyin(),
];
