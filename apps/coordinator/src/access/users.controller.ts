import { Body, Controller, Get, Post } from '@nestjs/common';
import { AddedUser, AddUser, User } from '#protocol';
import { Answers } from '../http/openapi.js';
import { Allow, Caller } from './permission.js';
import { UsersService } from './users.service.js';

@Controller('v1')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Allow('viewer')
  @Answers('Show whose token this is', User)
  me(@Caller() user: User): User {
    return user;
  }

  @Get('users')
  @Allow('viewer')
  @Answers('List the users', User.array())
  list(): Promise<User[]> {
    return this.users.list();
  }

  @Post('users')
  @Allow('admin')
  @Answers('Add a user, and give their token', AddedUser, 201)
  add(@Body({ schema: AddUser }) body: AddUser): Promise<AddedUser> {
    return this.users.add(body);
  }
}
