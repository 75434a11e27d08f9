import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ListedProject, NameQuery, Project, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { NameParam } from '../http/name-param.js';
import { Answers } from '../http/openapi.js';
import { ProjectsService } from './projects.service.js';

@Controller('v1/projects')
export class ProjectsController {
  constructor(private readonly projects: ProjectsService) {}

  @Get()
  @Allow('viewer')
  @Answers('List the projects, each with what is wrong for it now', ListedProject.array())
  list(@Caller() user: User, @Query({ schema: NameQuery }) query: NameQuery): Promise<ListedProject[]> {
    return this.projects.list(user, query);
  }

  @Post()
  @Allow('admin')
  @Answers('Add a project, or replace the one with that name', Project)
  set(@Caller() admin: User, @Body({ schema: Project }) body: Project): Promise<Project> {
    return this.projects.set(admin, body);
  }

  @Post(':name/remove')
  @Allow('admin')
  @Answers('Remove a project. Its sessions go on', Project)
  remove(@Caller() admin: User, @NameParam() name: string): Promise<Project> {
    return this.projects.remove(admin, name);
  }
}
