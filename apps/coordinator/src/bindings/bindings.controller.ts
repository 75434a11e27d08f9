import { Body, Controller, Post } from '@nestjs/common';
import { Bind, Bound, Found, Lookup, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { BindingsService } from './bindings.service.js';

@Controller('v1/bindings')
export class BindingsController {
  constructor(private readonly bindings: BindingsService) {}

  @Post()
  @Allow('viewer')
  @Answers('Bind a terminal to a session', Bound)
  bind(@Caller() user: User, @Body({ schema: Bind }) body: Bind): Promise<Bound> {
    return this.bindings.bind(user, body);
  }

  @Post('lookup')
  @Allow('viewer')
  @Answers("Find a terminal's session", Found)
  lookup(@Caller() user: User, @Body({ schema: Lookup }) body: Lookup): Promise<Found> {
    return this.bindings.lookup(user, body);
  }
}
