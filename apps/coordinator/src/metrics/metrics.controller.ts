import { Controller, Get, Res, UseGuards } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Registry } from 'prom-client';
import { z } from 'zod';
import { Allow } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { MetricsService } from './metrics.service.js';
import { ScraperGuard } from './scraper.guard.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: MetricsService) {}

  // The metrics token belongs to no user, so the route's own guard does the asking.
  @Get()
  @Allow('anyone')
  @UseGuards(ScraperGuard)
  @ApiBearerAuth()
  @Answers("Give the metrics in Prometheus's text format, to the metrics token or an admin", z.string())
  scrape(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(Registry.PROMETHEUS_CONTENT_TYPE);
    return this.metrics.scrape();
  }
}
