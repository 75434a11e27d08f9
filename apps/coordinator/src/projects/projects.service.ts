import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  Refusal,
  type ListedProject,
  type NameQuery,
  type Project,
  type StartSession,
  type User,
} from '#protocol';
import { audit } from '../audit/audit-row.js';
import { orTaken } from '../http/or-taken.js';
import { readMachines } from '../machines/machine-row.js';
import { projectErrors } from './project-errors.js';

function present({ name, repo, defaults }: Row.Project): Project {
  return { name, repo, ...(defaults as Omit<Project, 'name' | 'repo'>) };
}

@Injectable()
export class ProjectsService {
  constructor(private readonly db: Database) {}

  async list(user: User, { after, limit }: NameQuery): Promise<ListedProject[]> {
    const [rows, machines] = await Promise.all([
      this.db.project.findMany({ where: { name: { gt: after } }, orderBy: { name: 'asc' }, take: limit }),
      readMachines(this.db),
    ]);
    return rows
      .map(present)
      .map((project) => ({ ...project, errors: projectErrors(project, machines, user) }));
  }

  async set(admin: User, project: Project): Promise<Project> {
    const { name, repo, ...defaults } = project;
    const saved = this.db.$transaction([
      this.db.project.upsert({
        where: { name },
        create: { name, repo, defaults },
        update: { repo, defaults },
      }),
      audit(this.db, admin.name, 'project-set', project),
    ]);
    await orTaken(saved, `Another project has the repository ${repo}.`, 'See `muster projects`.');
    return project;
  }

  async remove(admin: User, name: string): Promise<Project> {
    const project = await this.named(name);
    await this.db.$transaction([
      this.db.project.deleteMany({ where: { name } }),
      audit(this.db, admin.name, 'project-remove', { name }),
    ]);
    return project;
  }

  /** Fills in what a request leaves out from the project that it names, or that has its repository. */
  async withDefaults(request: StartSession): Promise<StartSession & { tool: string }> {
    const { dir, repo, project: name } = request;
    if ([dir, repo, name].filter(Boolean).length > 1) {
      throw new Refusal(
        'E_INVALID',
        'A session has one place to work in.',
        'Give only one of --dir, --repo and --project.',
      );
    }
    const byRepo = repo ? await this.db.project.findUnique({ where: { repo } }) : null;
    const project = name ? await this.named(name) : byRepo && present(byRepo);

    const tool = request.tool ?? project?.tool;
    if (!tool) throw new Refusal('E_INVALID', 'No tool was named.', 'Add --tool, such as --tool claude.');
    return {
      ...request,
      tool,
      repo: project?.repo ?? repo,
      // A mode is the tool's own, and so goes with the project's tool.
      mode: request.mode ?? ((project?.tool ?? tool) === tool ? project?.mode : undefined),
      labels: request.machine ? request.labels : { ...project?.labels, ...request.labels },
    };
  }

  private async named(name: string): Promise<Project> {
    const project = await this.db.project.findUnique({ where: { name } });
    if (project) return present(project);
    throw new Refusal('E_PROJECT_NOT_FOUND', `There is no project named ${name}.`, 'See `muster projects`.');
  }
}
