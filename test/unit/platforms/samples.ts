import type { HttpReply, HttpRequest } from '../../../core/http';
import type { Platform } from '../../../platforms/support/platform';

export type Sample = Partial<HttpReply>;

export const json = (value: unknown, status = 200): Sample => ({ status, text: JSON.stringify(value) });

/** Gives the replies in turn, the last one for ever, and keeps what was asked. */
export function answering(...replies: Sample[]) {
  const asked: HttpRequest[] = [];
  const http = async (request: HttpRequest): Promise<HttpReply> => {
    const reply = replies[asked.length] ?? replies.at(-1);
    asked.push(request);
    return { status: 200, url: request.url, headers: {}, text: '', ...reply };
  };
  return Object.assign(http, { asked });
}

export const firstPage = (platform: Platform, ...replies: Sample[]) => platform.readList(answering(...replies), '1', 1);
