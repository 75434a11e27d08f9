import { z } from 'zod';
import { Mode } from './modes.js';
import { Labels, Name } from './text.js';

/** What git can clone. A password in it would show in lists and logs, and a leading dash would be an option. */
export const Repo = z
  .string()
  .max(2000)
  .regex(
    /^(?:(?:https?|ssh|git|file):\/\/|\/|[\w.-]+@[\w.-]+:)[^\p{Cc}\p{Cs}]+$/u,
    'must be a git URL or an absolute path',
  )
  .refine(
    (url) => !/^(?:https?:\/\/[^/]*@|\w+:\/\/[^/@]*:[^/@]*@)/.test(url),
    "must hold no credentials; the machine's own are used",
  );

/** A repository, and the defaults for sessions in it. */
export const Project = z
  .strictObject({
    name: Name,
    repo: Repo,
    tool: Name.optional(),
    mode: Mode.optional(),
    labels: Labels.default({}),
  })
  .meta({ id: 'Project' });
export type Project = z.infer<typeof Project>;

export const ProjectError = z.object({
  kind: z.enum(['no-machine', 'worker-offline', 'tool-missing', 'remote-unreachable']),
  detail: z.string(),
});
export type ProjectError = z.infer<typeof ProjectError>;

export const ListedProject = Project.extend({
  errors: z.array(ProjectError).describe('What would hinder a session now. Each goes once it is fixed'),
}).meta({ id: 'ListedProject' });
export type ListedProject = z.infer<typeof ListedProject>;
