import { connect } from '../connect.js';
import { callDrive } from '../drives/call-drive.js';
import { jsonObject, type DriveOption } from '../drives/start-drive.js';
import { CliError } from '../exit.js';
import { printJson, printResult } from '../output/print.js';
import { Patience } from '../patience.js';

async function printSchema(tool: string): Promise<void> {
  const { DRIVE_TOOLS } = await import('#protocol');
  const { description, args } = DRIVE_TOOLS[tool] ?? {};
  if (!args) throw new CliError('usage', `The tools are ${Object.keys(DRIVE_TOOLS).join(', ')}.`);
  printJson({ description, ...args.toJSONSchema({ io: 'input' }) });
}

export default async function call(
  tool: string,
  text: string | undefined,
  options: DriveOption & { schema?: boolean },
): Promise<void> {
  if (options.schema) return printSchema(tool);
  const step = await callDrive(
    connect(),
    options.drive,
    { tool, args: jsonObject('The arguments', text) },
    new Patience(options.timeout),
  );
  printResult(options, step, ({ ok, result }) =>
    result === undefined ? (ok ? 'ok' : '') : JSON.stringify(result),
  );
  if (!step.ok) throw new Error(`${step.error?.code}: ${step.error?.detail}`);
}
