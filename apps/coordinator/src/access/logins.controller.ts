import { Body, Controller, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LoggedIn, LogIn, LoginLink, User } from '#protocol';
import { Answers } from '../http/openapi.js';
import { Gate } from './gate.js';
import { setCookie } from './login-cookie.js';
import { LOGIN_SECONDS, LoginsService } from './logins.service.js';
import { Allow, Caller, CallerToken } from './permission.js';

@Controller('v1')
export class LoginsController {
  constructor(
    private readonly gate: Gate,
    private readonly logins: LoginsService,
  ) {}

  @Post('login')
  @Allow('anyone')
  @Answers('Log a browser in, with a cookie', LoggedIn)
  async logIn(
    @Req() { raw, headers }: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Body({ schema: LogIn }) { token }: LogIn,
  ): Promise<LoggedIn> {
    const { cookie, ...login } = await this.gate.limited(raw, token, () => this.logins.logIn(token));
    reply.header('set-cookie', setCookie(headers, cookie, LOGIN_SECONDS));
    return login;
  }

  @Post('login/links')
  @Allow('viewer')
  @Answers('Make a one-time code for the login', LoginLink, 201)
  link(@CallerToken() tokenHash: string): Promise<LoginLink> {
    return this.logins.link(tokenHash);
  }

  @Post('logout')
  @Allow('viewer')
  @Answers("End this browser's login", User)
  logOut(
    @Caller() user: User,
    @CallerToken() tokenHash: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<User> {
    reply.header('set-cookie', setCookie(reply.request.headers, '', 0));
    return this.logins.logOut(user, tokenHash);
  }
}
