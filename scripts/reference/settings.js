import { Plan, Settings } from '#protocol';
import { WrittenProfile } from '#tools';
import {
  COMMON_VARIABLES,
  COORDINATOR_VARIABLES,
  WORKER_VARIABLES,
} from '../../dist/apps/cli/src/command-table/variables.js';
import { code, page, prose, table } from './markdown.js';

const variableTable = (variables) =>
  table(
    ['Variable', 'Means'],
    variables.map(([name, meaning]) => [code(name), prose(meaning)]),
  );

/** A row for each field of a schema. Fields within fields have dotted names, and a shape is spelt out once. */
function fieldTable(schema) {
  const root = schema.toJSONSchema({ io: 'input', unrepresentable: 'any' });
  const resolve = ({ $ref, ...node }) =>
    $ref ? { ...resolve(root.$defs?.[$ref.split('/').at(-1)] ?? {}), ...node } : node;
  const seen = new Map();
  const rows = [];

  function typeOf(given, path) {
    const node = resolve(given);
    const options = node.anyOf ?? node.oneOf;
    if (options) return [...new Set(options.map((option) => typeOf(option, path)))].join(' or ');
    if (node.enum || 'const' in node) return (node.enum ?? [node.const]).map(code).join(', ');
    if (node.type === 'array') return `list of ${typeOf(node.items ?? {}, `${path}[]`)}`;
    if (node.properties) return fieldsOf(node, path);
    if (node.type === 'object') return `map of ${typeOf(node.additionalProperties ?? {}, `${path}.*`)}`;
    const range =
      node.maximum < Number.MAX_SAFE_INTEGER
        ? `, ${node.minimum === undefined ? 'up' : node.minimum} to ${node.maximum}`
        : '';
    return `${{ string: 'text', integer: 'whole number' }[node.type] ?? node.type ?? 'anything'}${range}`;
  }

  function fieldsOf({ properties, required = [] }, path) {
    const shape = JSON.stringify(properties);
    if (seen.has(shape)) return `fields as in ${code(seen.get(shape))}`;
    seen.set(shape, path);
    for (const [key, field] of Object.entries(properties)) {
      const name = path ? `${path}.${key}` : key;
      const { description, default: preset } = resolve(field);
      const row = [code(name)];
      rows.push(row);
      const unset =
        preset === undefined ? (required.includes(key) ? 'required' : '') : code(JSON.stringify(preset));
      row.push(typeOf(field, name), unset, description ?? '');
    }
    return 'fields';
  }

  typeOf(root, '');
  return table(['Field', 'Takes', 'Default', 'Means'], rows);
}

export function settingsPage() {
  return page(
    '# Settings reference',
    "A tool's own settings are in [its profile](profiles.md).",
    '## Variables',
    ['### Every command', variableTable(COMMON_VARIABLES)],
    ['### The coordinator', variableTable(COORDINATOR_VARIABLES)],
    [
      '### A worker',
      "The rest of a worker's settings are [its flags](commands.md#worker-flags).",
      variableTable(WORKER_VARIABLES),
    ],
    ['## muster.yaml', "A repository's own settings. See [Worktrees](worktrees.md).", fieldTable(Settings)],
    [
      '## Plans',
      'See [Drives](drives.md), and [Browser tools](browser-tools.md) for the arguments.',
      fieldTable(Plan),
    ],
  );
}

export function profilesPage() {
  return page(
    '# Profile reference',
    'The fields of a file in `MUSTER_HOME/tools`. [Tools](tools.md#adding-or-patching-a-profile) shows how to write one. A file that patches or extends a built-in tool gives only what differs, and that tool supplies the required fields.',
    fieldTable(WrittenProfile),
  );
}
