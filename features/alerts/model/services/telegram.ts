import { oneText, withoutMentions } from '../text';
import { type Service, TWENTY_A_MINUTE_MS } from './service';

/** A bot's `sendMessage`. The chat is kept in the address, as `chat_id`. */
export const telegram: Service = {
  host: /^api\.telegram\.org$/,
  path: /^\/bot\d+:[\w-]+\/sendMessage\?(?:.*&)?chat_id=[^&]/,
  asks: 'chat',
  // A group's limit, which is the strictest.
  gapMs: TWENTY_A_MINUTE_MS,

  async request(alert, { address }) {
    const { origin, pathname, searchParams } = new URL(address);
    const json = {
      chat_id: searchParams.get('chat_id'),
      message_thread_id: Number(searchParams.get('message_thread_id')) || undefined,
      // With no `parse_mode` nothing is markup, but Telegram still finds an `@name` by itself.
      text: oneText(alert, 4_096, { escaped: withoutMentions }),
      link_preview_options: { is_disabled: true },
    };
    return { url: origin + pathname, json };
  },

  read({ status, json: { ok, description, parameters } }) {
    if (ok === true) return {};
    if (ok !== false) return status < 300 ? { problem: 'unclear' } : {};
    const seconds = Number(Object(parameters).retry_after);
    const told = { said: String(description ?? ''), ...(seconds > 0 && { waitMs: seconds * 1_000 }) };
    return status < 300 ? { ...told, problem: 'refused' } : told;
  },
};
