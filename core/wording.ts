/* Captions and names, as sources of patterns. They only choose what to look at, and never open a lock or confirm. */

/** Of the buttons beside the one that publishes. */
export const SIDE_WORDING =
  'preview|draft|cancel|attach|upload|search|delete|reset|[预預][览覽]|草稿|取消|附件|上[传傳]|[删刪]除|搜[索尋]|просмотр|черновик|отмен|прикреп|загруз|поиск|удал';

export const PUBLISH_WORDING =
  'publish|post|submit|create|send|order|^add$|[发發][布佈表帖送]|提交|送出|[创創]建|建立|新增|下[单單]|публик|отправ|созда|размест|заказ';

/** It publishes where no other button does. Beside one that does, it keeps a draft. */
export const SAVE_WORDING = '^save$|^save (?:and|&) ';

export const UPDATE_WORDING = '^update|save changes|更新|修改|обнов|сохранить изменения';

export const ERROR_WORDING =
  '失[败敗]|[错錯][误誤]|[异異]常|超[时時]|逾時|[频頻]繁|fail|error|invalid|ошибк|не удалось';
