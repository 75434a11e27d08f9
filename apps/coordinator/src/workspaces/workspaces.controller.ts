import { Body, Controller, Get, Post } from '@nestjs/common';
import { Diff, RemoveWorktree, Session, SetLock, type User } from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { WorkspacesService } from './workspaces.service.js';

@Controller('v1/sessions')
export class WorkspacesController {
  constructor(private readonly workspaces: WorkspacesService) {}

  @Get(':id/diff')
  @Allow('viewer', AGENTS_TOO)
  @Answers("Show a session's changes, committed or not", Diff)
  diff(@Caller() user: User, @SessionParam() id: string): Promise<Diff> {
    return this.workspaces.diff(user, id);
  }

  @Post(':id/remove')
  @Allow('member')
  @Answers("Remove a session's worktree and branch. Its timeline stays", Session)
  remove(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: RemoveWorktree }) body: RemoveWorktree,
  ): Promise<Session> {
    return this.workspaces.remove(user, id, body.force);
  }

  @Post(':id/lock')
  @Allow('member')
  @Answers("Lock a session's worktree for as long as a process lives, or release it", Session)
  lock(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: SetLock }) body: SetLock,
  ): Promise<Session> {
    return this.workspaces.lock(user, id, body);
  }
}
