// Two test files must never share a blog.
import { expect, inject } from 'vitest';
import { copyBlog, type WordPressAddress } from './wordpress-server';

const blogs: Record<string, WordPressAddress> = {};

export function ownWordPress(): WordPressAddress {
  const file = expect.getState().testPath;
  blogs[file] ??= copyBlog(inject('wordpress'));
  return blogs[file];
}
