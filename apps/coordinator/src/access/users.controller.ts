import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { AddedUser, AddUser, NameQuery, SetRole, User } from '#protocol';
import { NameParam } from '../http/name-param.js';
import { Answers } from '../http/openapi.js';
import { AGENTS_TOO, Allow, Caller } from './permission.js';
import { UsersService } from './users.service.js';

@Controller('v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Allow('viewer', AGENTS_TOO)
  @Answers('Show whose token this is', User)
  me(@Caller() user: User): User {
    return user;
  }

  @Get('users')
  @Allow('viewer')
  @Answers('List the users', User.array())
  list(@Query({ schema: NameQuery }) query: NameQuery): Promise<User[]> {
    return this.users.list(query);
  }

  @Post('users')
  @Allow('admin')
  @Answers('Add a user, and give their token', AddedUser, 201)
  add(@Caller() admin: User, @Body({ schema: AddUser }) body: AddUser): Promise<AddedUser> {
    return this.users.add(admin, body);
  }

  @Post('users/:name/role')
  @Allow('admin')
  @Answers("Set a user's role", User)
  setRole(
    @Caller() admin: User,
    @NameParam() name: string,
    @Body({ schema: SetRole }) body: SetRole,
  ): Promise<User> {
    return this.users.setRole(admin, name, body.role);
  }

  @Post('users/:name/remove')
  @Allow('admin')
  @Answers('Remove a user, and revoke their tokens', User)
  remove(@Caller() admin: User, @NameParam() name: string): Promise<User> {
    return this.users.remove(admin, name);
  }
}
