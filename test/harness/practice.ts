// What `npm start` shows: an editor whose Publish button stays silent, however often it is pressed.
import { type Incoming, Juejin } from '../simulators';
import { json } from '../simulators/http';
import { type BrowserName, launch, type Session, waitForState } from './browser';
import { startServer } from './server';
import { until } from './wait';

const BANNER = `
<aside style="margin-bottom: 20px; padding: 12px 16px; border: 1px solid #d9b84a; background: #fff8dc">
  <b>Practice page.</b> This is a simulator of Juejin's editor on your own computer. Nothing is sent to the real site.<br>
  Click the blue <b>确定并发布</b> (Confirm and publish) button three times. The page never reacts, and without
  Publish Once each click would store a post. <a href="/editor/drafts/new">Open a new editor</a> to try the title again.<br>
  Posts on the server: <b sim="count" style="font-size: 20px">0</b>
</aside>
<script type="module" src="/_sim/practice.js"></script>`;

class PracticeSite extends Juejin {
  async handle(request: Incoming) {
    if (request.url.pathname === '/_sim/count') return json((await this.posts()).length);
    const reply = await super.handle(request);
    return typeof reply.body === 'string' ? { ...reply, body: reply.body.replace('<body>', `<body>${BANNER}`) } : reply;
  }
}

const browser = process.argv[2] as BrowserName;
const site = new PracticeSite();
const server = await startServer([site]);

async function openEditor(session: Session) {
  await site.reset();
  await site.setFaults({ silent: true });
  const page = await session.newPage();
  await site.open(page);
  await site.fill(page, { title: 'Three clicks, one post', body: 'A first post, written with some impatience.' });
  await site.prepare(page);
  return page;
}

async function playThreeClicks(guarded: boolean) {
  const session = await launch(browser, { port: server.port, extensionDir: guarded ? undefined : false });
  try {
    const page = await openEditor(session);
    if (guarded) await waitForState(page, 'ready');
    await site.click(page, 3);
    if (guarded) await waitForState(page, 'confirmed');
    else await until(async () => (await site.posts()).length === 3, 'three posts');
    return (await site.posts()).length;
  } finally {
    await session.close();
  }
}

async function show() {
  const session = await launch(browser, { port: server.port, headless: false });
  try {
    const closed = new Promise((resolve) => session.browser.once('disconnected', resolve));
    await openEditor(session);
    console.log('The practice page is open. Close the browser to finish.');
    await closed;
  } finally {
    await session.close();
  }
}

try {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) {
    await show();
  } else {
    console.log(`No display, so headless ${browser} clicks Publish three times on a local page that never reacts.`);
    console.log(`Posts on the server without the guard: ${await playThreeClicks(false)}`);
    const guarded = await playThreeClicks(true);
    console.log(`Posts on the server with the guard:    ${guarded} (confirmed by reading it back)`);
    if (guarded !== 1) process.exitCode = 1;
  }
} finally {
  await server.close();
}
