import { Module } from '@nestjs/common';
import { CallQueue } from './call-queue.js';
import { CallsService } from './calls.service.js';
import { CallSweep } from './call-sweep.js';

@Module({ providers: [CallQueue, CallsService, CallSweep], exports: [CallQueue, CallsService, CallSweep] })
export class CallsModule {}
