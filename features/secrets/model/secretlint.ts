// Runs secretlint's rules without its engine, whose profiler keeps a record of every run for ever.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Span } from './model';
import { isExampleLogin, isPlaceholder } from './placeholders';

/** GCP's rule reads key files from disk, and ours for private keys covers more. */
const LEFT_OUT = ['gcp', 'privatekey'];

/** A rule that is not named here still runs, under its id. */
const KINDS: Record<string, string> = {
  '1password': '1Password token',
  anthropic: 'Anthropic API key',
  aws: 'AWS secret access key',
  basicauth: 'URL password',
  cloudflare: 'Cloudflare token',
  'database-connection-string': 'Database password',
  databricks: 'Databricks token',
  docker: 'Docker token',
  figma: 'Figma token',
  github: 'GitHub token',
  gitlab: 'GitLab token',
  grafana: 'Grafana token',
  groq: 'Groq API key',
  'hashicorp-vault': 'Vault token',
  huggingface: 'Hugging Face token',
  linear: 'Linear API key',
  notion: 'Notion token',
  npm: 'npm token',
  openai: 'OpenAI API key',
  sendgrid: 'SendGrid API key',
  shopify: 'Shopify token',
  slack: 'Slack token',
  stripe: 'Stripe key',
  tailscale: 'Tailscale key',
  vercel: 'Vercel token',
};

const LOGIN = /:\/\/[^:/\s]+:(?!x-oauth-basic@)([^@\s]+)@([^/:?,\s"'`]*)/d;

/** A rule's range can start at the variable's name and is as long as the value, so the value is looked up again. */
function secretOf(text: string, kind: string, from: number, values: string[]): Span | undefined {
  const value = values.reduce((longest, each) => (each.length > longest.length ? each : longest), '');
  const at = text.indexOf(value, from);
  const login = LOGIN.exec(value);
  if (login?.indices?.[1]) {
    const [start, end] = login.indices[1];
    return isExampleLogin(login[1] ?? '', login[2] ?? '') ? undefined : { kind, start: at + start, end: at + end };
  }
  // Only the end of a webhook's address is secret.
  const skip = value.startsWith('https://') ? value.lastIndexOf('/') + 1 : 0;
  return isPlaceholder(value.slice(skip)) ? undefined : { kind, start: at + skip, end: at + value.length };
}

export async function secretlintSpans(text: string): Promise<Span[]> {
  const spans: Span[] = [];
  for (const rule of rules) {
    const id = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
    if (rule.meta.type !== 'scanner' || LEFT_OUT.includes(id)) continue;
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      ignore: () => undefined,
      report({ message, range: [from] }) {
        const span = secretOf(text, KINDS[id] ?? id, from, Object.values(message.data ?? {}).map(String));
        if (span) spans.push(span);
      },
    };
    await rule.create(context, {}).file?.({ content: text } as SecretLintSourceCode);
  }
  return spans;
}
