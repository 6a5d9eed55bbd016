import type { Attempt } from '../../core/model';

/** 408, 409, 425 and 499 are left out: each can follow a request that the server acted on. */
const REFUSING_STATUSES = new Set([400, 401, 402, 403, 404, 405, 406, 410, 413, 414, 415, 419, 422, 429]);

export function isRefusingStatus(status: number): boolean {
  return REFUSING_STATUSES.has(status);
}

const TROUBLE =
  /失[败敗]|[错錯][误誤]|[频頻]繁|太快|敏感|[违違][规規反]|禁止|不能|不可|不得|[无無]法|必[须須填]|至少|超[过過]|上限|[请請](?:[选選]|[输輸]入|填|先|登)|[异異]常|繁忙|超[时時]|逾時|fail|error|invalid|required|must |too (?:long|short|many|often)|not allowed|ошибк|не удалось|нельзя|заполните|укажите|слишком/i;

/** Words for a fault on the way or in the server, after which the post may well be stored. */
const MAYBE_STORED =
  /网络|網路|网路|超[时時]|逾時|繁忙|服[务務]|伺服器|系[统統]|未知|[异異]常|重[复複]|[刚剛]|已[经經]?(?:提交|[发發][布佈表]|存在)|network|time.?out|server|gateway|internal|json|offline|unknown|already|duplicate|сет[иь]|сервер|соединени|уже/i;

/** What a message that the page showed after the press says about the publish. */
export function readPageMessage(text: string): 'refusal' | 'trouble' | undefined {
  if (!TROUBLE.test(text)) return undefined;
  return MAYBE_STORED.test(text) ? 'trouble' : 'refusal';
}

/** Whether the platform answered with a question, and will send the post again once the user has dealt with it. */
export function awaitsUser({ reply, post }: Attempt, dialog: { text: string; captcha: boolean }): boolean {
  if (post || !reply || reply.status === 0 || reply.status >= 500) return false;
  return (
    dialog.captcha ||
    (!readPageMessage(dialog.text) && !/成功|重[试試]|success|again|retry|успе|повтор/i.test(dialog.text))
  );
}
