import { z } from 'zod';
import type { ChannelContext, RunTool } from '../channel/channel.js';
import { parseJson } from '../channel/log.js';

/** What opencode does unasked by default, and no flag changes that. */
const ASKED = ['bash', 'edit', 'webfetch'];

/** An agent that exists only in the listing, where it shows the rules that all agents start from. */
const PLAIN_AGENT = 'muster-plain';

const HEADING = /^(.+) \((?:primary|subagent|all)\)$/m;

const rules = z.array(
  z.object({ permission: z.string(), pattern: z.string(), action: z.enum(['allow', 'ask', 'deny']) }),
);
type Rule = z.infer<typeof rules>[number];

const fields = z.record(z.string(), z.unknown());
const inlineConfig = z.looseObject({ agent: z.record(z.string(), fields).default({}) });

/**
 * The variables with which opencode asks where it would allow, and denies what it would deny. Its last matching
 * rule wins, so a blanket `ask` would lift every denial. We repeat its own rules after them, with `ask` for `allow`.
 */
export async function makeAsk(env: ChannelContext['env'], run: RunTool): Promise<Record<string, string>> {
  const inline = parseJson(inlineConfig, env.OPENCODE_CONFIG_CONTENT || '{}');
  if (!inline) throw new Error('its OPENCODE_CONFIG_CONTENT is not a config in plain JSON');

  // With plugins it would first install their SDK, which needs the network.
  const listing = await run(['agent', 'list', '--pure'], {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...inline, agent: { ...inline.agent, [PLAIN_AGENT]: {} } }),
  });
  const agents = agentsIn(listing);
  const plain = agents.get(PLAIN_AGENT);
  if (!plain) throw new Error('its list of agents is incomplete');

  // An agent's own rules come after the common ones, and its built-in rules before them.
  for (const [name, own] of agents) {
    const differing = ASKED.filter(
      (each) => JSON.stringify(about(each, own)) !== JSON.stringify(about(each, plain)),
    );
    if (differing.length === 0) continue;
    const theirs = inline.agent[name]?.permission ?? {};
    const permission = {
      ...(typeof theirs === 'string' ? { '*': theirs } : theirs),
      ...asking(differing, own),
    };
    inline.agent[name] = { ...inline.agent[name], permission };
  }
  const theirs = parseJson(fields, env.OPENCODE_PERMISSION ?? '');
  return {
    OPENCODE_PERMISSION: JSON.stringify({ ...theirs, ...asking(ASKED, plain) }),
    OPENCODE_CONFIG_CONTENT: JSON.stringify(inline),
  };
}

function agentsIn(listing: string): Map<string, Rule[]> {
  const [, ...parts] = listing.split(HEADING);
  const agents = new Map<string, Rule[]>();
  for (let at = 0; at < parts.length; at += 2) {
    const own = parseJson(rules, parts[at + 1]!);
    if (!own) throw new Error(`the rules of its agent ${parts[at]} cannot be read`);
    agents.set(parts[at]!, own);
  }
  return agents;
}

/** A rule names its permission with the wildcards `*` and `?`, and a final ` *` also matches nothing. */
function about(permission: string, all: Rule[]): Rule[] {
  return all.filter((rule) => {
    const source = rule.permission
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replace(/ \*$/, '')
      .replaceAll('?', '.')
      .replaceAll('*', '.*');
    return new RegExp(`^${source}$`).test(permission);
  });
}

/** Configs are merged by key, and a key keeps its first place. `bash *` means `bash` too, but is new and so goes last. */
function asking(permissions: string[], all: Rule[]): Record<string, Record<string, Rule['action']>> {
  const entries = permissions.map((permission) => {
    const actions = new Map<string, Rule['action']>();
    for (const { pattern, action } of about(permission, all)) {
      if (pattern === '*') actions.clear();
      actions.delete(pattern);
      actions.set(pattern, action === 'allow' ? 'ask' : action);
    }
    return [`${permission} *`, Object.fromEntries(actions)] as const;
  });
  return Object.fromEntries(entries);
}
