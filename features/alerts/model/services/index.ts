import { dingtalk } from './dingtalk';
import { discord } from './discord';
import { feishu } from './feishu';
import { json } from './json';
import { slack } from './slack';
import { telegram } from './telegram';
import { wecom } from './wecom';

export const SERVICES = { feishu, dingtalk, wecom, telegram, slack, discord, json };
export type ServiceName = keyof typeof SERVICES;
export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

/** The service that an address belongs to, whether or not it is a webhook's. */
export function serviceAt(address: string): ServiceName {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // A Slack workflow takes any flat JSON.
  if (!url || /^https?:\/\/hooks\.slack\.com\/(?:triggers|workflows)\//.test(url.href)) return 'json';
  return SERVICE_NAMES.find((name) => SERVICES[name].host?.test(url.hostname)) ?? 'json';
}
