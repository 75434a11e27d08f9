import type { Mode } from '#protocol';
import { connect } from '../connect.js';
import { pairs, repoAddress, type JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

interface Options extends JsonOption {
  repo: string;
  tool?: string;
  mode?: Mode;
  label?: string[];
}

export default async function addProject(name: string, options: Options): Promise<void> {
  const { repo, tool, mode, label } = options;
  const project = await connect().setProject({
    name,
    repo: repoAddress(repo),
    tool,
    mode,
    labels: pairs('--label', label),
  });
  printResult(options, project, () => `Start in it with \`muster start --project ${name}\`.`);
}
