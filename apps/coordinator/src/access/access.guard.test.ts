import 'reflect-metadata';
import { expect, test } from '@jest/globals';
import { Controller, Get, Module } from '@nestjs/common';
import { DiscoveryModule, NestFactory } from '@nestjs/core';
import { AccessGuard } from './access.guard.js';
import { Gate } from './gate.js';
import { Allow } from './permission.js';

@Controller()
class Forgetful {
  @Get('a')
  @Allow('admin')
  guarded() {}

  @Get('b')
  forgotten() {}
}

@Module({
  imports: [DiscoveryModule],
  controllers: [Forgetful],
  providers: [AccessGuard, { provide: Gate, useValue: {} }],
})
class Miswired {}

test('a route that declares no permission fails start-up', async () => {
  const starting = NestFactory.createApplicationContext(Miswired, { logger: false, abortOnError: false });
  await expect(starting).rejects.toThrow('Forgetful.forgotten declares no permission');
});
