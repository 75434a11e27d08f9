import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { RemarkWriter } from './remark-writer.js';
import { UplinkController } from './uplink.controller.js';
import { UplinkService } from './uplink.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [UplinkController],
  providers: [RemarkWriter, UplinkService],
})
export class UplinkModule {}
