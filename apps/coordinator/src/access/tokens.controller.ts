import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { AddedToken, Token, TokenName, TokenQuery, type User } from '#protocol';
import { Answers } from '../http/openapi.js';
import { Allow, Caller } from './permission.js';
import { TokensService } from './tokens.service.js';

@Controller('v1/tokens')
export class TokensController {
  constructor(private readonly tokens: TokensService) {}

  @Get()
  @Allow('viewer')
  @Answers("List a user's tokens", Token.array())
  list(@Caller() user: User, @Query({ schema: TokenQuery }) query: TokenQuery): Promise<Token[]> {
    return this.tokens.list(user, query);
  }

  @Post()
  @Allow('viewer')
  @Answers('Make a named token', AddedToken, 201)
  add(@Caller() user: User, @Body({ schema: TokenName }) body: TokenName): Promise<AddedToken> {
    return this.tokens.add(user, body);
  }

  @Post('revoke')
  @Allow('viewer')
  @Answers('Revoke a token, and close its streams', Token)
  revoke(@Caller() user: User, @Body({ schema: TokenName }) body: TokenName): Promise<Token> {
    return this.tokens.revoke(user, body);
  }
}
