import { Controller, Get, Query } from '@nestjs/common';
import { AuditEntry, AuditQuery, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { AuditService } from './audit.service.js';

@Controller('v1/audit')
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Get()
  @Allow('viewer')
  @Answers('Read the audit log, newest first', AuditEntry.array())
  list(@Caller() user: User, @Query({ schema: AuditQuery }) query: AuditQuery): Promise<AuditEntry[]> {
    return this.audit.list(user, query);
  }
}
