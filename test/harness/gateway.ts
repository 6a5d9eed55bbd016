// Stands in front of a real application, and spoils the reply to a post that the application has already stored.
import { html } from '../simulators/http';
import type { Host, Incoming } from '../simulators/types';
import type { RealApp } from './real-app';

export class Gateway implements Host {
  /** The requests for a new post that the application has dealt with, whether or not it stored them. */
  posts = 0;
  /** The same for every request that is not a GET. */
  writes = 0;
  /** Answers 504 in place of the application. */
  timesOut = false;
  #held?: Promise<void>;
  #release?: () => void;

  constructor(private readonly app: Pick<RealApp, 'hosts' | 'handle' | 'isPost'>) {}

  get hosts() {
    return this.app.hosts;
  }

  hold() {
    this.#held = new Promise((resolve) => {
      this.#release = resolve;
    });
  }

  release() {
    this.#release?.();
  }

  reset() {
    this.release();
    this.posts = 0;
    this.writes = 0;
    this.timesOut = false;
  }

  async handle(request: Incoming) {
    if (request.url.pathname === '/favicon.ico') return { status: 204 };
    const reply = await this.app.handle(request);
    if (request.method === 'GET') return reply;
    this.writes++;
    if (!this.app.isPost(request)) return reply;
    this.posts++;
    await this.#held;
    return this.timesOut ? html('<title>504 Gateway Time-out</title><h1>504 Gateway Time-out</h1>', 504) : reply;
  }
}
