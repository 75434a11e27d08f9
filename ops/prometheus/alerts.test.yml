# promtool test rules ops/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: one replica that is down is a warning, and all of them are an outage
    interval: 1m
    input_series:
      - series: 'up{job="muster", instance="a"}'
        values: 1x9 0x20
      - series: 'up{job="muster", instance="b"}'
        values: 1x19 0x10
    alert_rule_test:
      - { alertname: MusterReplicaDown, eval_time: 12m, exp_alerts: [] }
      - alertname: MusterReplicaDown
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, instance: a }
            exp_annotations:
              summary: 'a does not answer a scrape.'
              description: 'Read its log.'
      - { alertname: MusterDown, eval_time: 19m, exp_alerts: [] }
      - alertname: MusterDown
        eval_time: 23m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: 'No replica answers a scrape.'
              description: 'Agents work on, and nobody can reach them. Check the coordinators and the metrics token.'
      - { alertname: MusterReplicaDown, eval_time: 28m, exp_alerts: [] }

  - name: replicas that have left DNS are an outage too
    interval: 1m
    input_series:
      - series: 'up{job="muster", instance="a"}'
        values: 1x4 stale
      - series: 'up{job="muster", instance="b"}'
        values: 1x4 stale
    alert_rule_test:
      - { alertname: MusterDown, eval_time: 4m, exp_alerts: [] }
      - alertname: MusterDown
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: 'No replica answers a scrape.'
              description: 'Agents work on, and nobody can reach them. Check the coordinators and the metrics token.'

  - name: a blip of Postgres or Redis passes, and an outage does not
    interval: 1m
    input_series:
      - series: 'muster_postgres_up{job="muster", instance="a"}'
        values: 1 0 1 1 0x9
      - series: 'muster_redis_up{job="muster", instance="a"}'
        values: 1 0 1 1 0x9
    alert_rule_test:
      - { alertname: MusterPostgresAway, eval_time: 1m, exp_alerts: [] }
      - alertname: MusterPostgresAway
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, job: muster, instance: a }
            exp_annotations:
              summary: 'a cannot read Postgres.'
              description: 'Check Postgres and DATABASE_URL.'
      - { alertname: MusterRedisAway, eval_time: 1m, exp_alerts: [] }
      - alertname: MusterRedisAway
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, job: muster, instance: a }
            exp_annotations:
              summary: 'a cannot reach Redis.'
              description: 'Check Redis and REDIS_URL.'

  - name: errors are summed over replicas, through a restart
    interval: 1m
    input_series:
      - series: 'muster_http_requests_total{job="muster", instance="a", status="2xx"}'
        values: 0+90x9 0+90x30
      - series: 'muster_http_requests_total{job="muster", instance="b", status="2xx"}'
        values: 0+90x9 0+90x30
      - series: 'muster_http_requests_total{job="muster", instance="a", status="5xx"}'
        values: 0x9 0+20x30
    alert_rule_test:
      - { alertname: MusterServerErrors, eval_time: 12m, exp_alerts: [] }
      - alertname: MusterServerErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: '10% of requests fail.'
              description: "Read the coordinators' logs."

  - name: a long wait fires once for all replicas, and a usage limit does not
    interval: 1m
    input_series:
      - series: 'muster_need_oldest_seconds{job="muster", instance="a", need="choice"}'
        values: 0+60x40
      - series: 'muster_need_oldest_seconds{job="muster", instance="b", need="choice"}'
        values: 0+60x40
      - series: 'muster_need_oldest_seconds{job="muster", instance="c", need="choice"}'
        values: 0+60x40
      - series: 'muster_need_oldest_seconds{job="muster", instance="a", need="limited"}'
        values: 0+60x40
      - series: 'muster_need_oldest_seconds{job="muster", instance="b", need="limited"}'
        values: 0+60x40
    alert_rule_test:
      - { alertname: MusterAgentWaiting, eval_time: 29m, exp_alerts: [] }
      - alertname: MusterAgentWaiting
        eval_time: 32m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, need: choice }
            exp_annotations:
              summary: 'An agent has waited over 30 minutes for a person (choice).'
              description: 'See `muster inbox`.'

  - name: three replicas do not triple a count
    interval: 1m
    input_series:
      - series: 'muster_unknown_screens_total{job="muster", instance="a", tool="codex"}'
        values: 0 2x9 5x9
      - series: 'muster_unknown_screens_total{job="muster", instance="b", tool="codex"}'
        values: 0 2x9 5x9
      - series: 'muster_unknown_screens_total{job="muster", instance="c", tool="codex"}'
        values: 0 2x9 5x9
    alert_rule_test:
      - { alertname: MusterUnknownScreens, eval_time: 9m, exp_alerts: [] }
      - alertname: MusterUnknownScreens
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, tool: codex }
            exp_annotations:
              summary: 'codex showed 5 unknown screens in an hour.'
              description: 'A new version of the tool may need a patch to its profile.'

  - name: the first unconfirmed turn fires, though it came as one replica replaced another
    interval: 1m
    input_series:
      - series: 'muster_turns_total{job="muster", instance="a", state="unconfirmed"}'
        values: 0x4 stale
      - series: 'muster_turns_total{job="muster", instance="b", state="unconfirmed"}'
        values: _x6 1x30
    alert_rule_test:
      - { alertname: MusterTurnsUnconfirmed, eval_time: 4m, exp_alerts: [] }
      - alertname: MusterTurnsUnconfirmed
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'A prompt was typed with no proof that its agent has it.'
              description: 'It is never typed again. Look at the pane, and send it again if need be.'
      - { alertname: MusterTurnsUnconfirmed, eval_time: 25m, exp_alerts: [] }

  - name: a new replica's old total is no news
    interval: 1m
    input_series:
      - series: 'muster_turns_total{job="muster", instance="a", state="unconfirmed"}'
        values: 7x20
      - series: 'muster_turns_total{job="muster", instance="b", state="unconfirmed"}'
        values: _x6 7x14
    alert_rule_test:
      - { alertname: MusterTurnsUnconfirmed, eval_time: 8m, exp_alerts: [] }

  - name: failures fire only when they are many and a large share
    interval: 1m
    input_series:
      - series: 'muster_turns_total{job="muster", instance="a", state="failed"}'
        values: 0 3x9 6x9 30x9
      - series: 'muster_turns_total{job="muster", instance="b", state="failed"}'
        values: 0 3x9 6x9 30x9
      - series: 'muster_turns_total{job="muster", instance="a", state="done"}'
        values: 0x9 50x20
      - series: 'muster_turns_total{job="muster", instance="b", state="done"}'
        values: 0x9 50x20
    alert_rule_test:
      - { alertname: MusterTurnsFailing, eval_time: 8m, exp_alerts: [] }
      - { alertname: MusterTurnsFailing, eval_time: 15m, exp_alerts: [] }
      - alertname: MusterTurnsFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'Over a quarter of turns fail.'
              description: '`muster turns` gives the reasons.'

  - name: deliveries turn slow
    interval: 1m
    input_series:
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="a", le="1"}'
        values: 0+10x20 200x40
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="b", le="1"}'
        values: 0+10x20 200x40
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="a", le="10"}'
        values: 0+10x60
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="b", le="10"}'
        values: 0+10x60
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="a", le="+Inf"}'
        values: 0+10x60
      - series: 'muster_delivery_seconds_bucket{job="muster", instance="b", le="+Inf"}'
        values: 0+10x60
    alert_rule_test:
      - { alertname: MusterDeliverySlow, eval_time: 20m, exp_alerts: [] }
      - alertname: MusterDeliverySlow
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'One delivery in twenty takes over 5 s.'
              description: "Check the machines' load and links."

  - name: queues grow old, and a long turn is not stuck
    interval: 1m
    input_series:
      - series: 'muster_open_turn_oldest_seconds{job="muster", instance="a", state="queued"}'
        values: 6600+60x20
      - series: 'muster_open_turn_oldest_seconds{job="muster", instance="b", state="queued"}'
        values: 6600+60x20
      - series: 'muster_open_turn_oldest_seconds{job="muster", instance="a", state="delivered"}'
        values: 9000+60x20
      - series: 'muster_open_turn_oldest_seconds{job="muster", instance="b", state="delivered"}'
        values: 9000+60x20
      - series: 'muster_queued_session_oldest_seconds{job="muster", instance="a"}'
        values: 0+60x20
      - series: 'muster_queued_session_oldest_seconds{job="muster", instance="b"}'
        values: 0+60x20
    alert_rule_test:
      - { alertname: MusterTurnStuck, eval_time: 9m, exp_alerts: [] }
      - alertname: MusterTurnStuck
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'A turn has been queued for over 2 hours.'
              description: '`muster turns` says why it is held.'
      - { alertname: MusterNoMachine, eval_time: 14m, exp_alerts: [] }
      - alertname: MusterNoMachine
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'A session has waited over 15 minutes for a machine.'
              description: '`muster ls` says what it waits for.'

  - name: a failed handoff fires, and a skipped one does not
    interval: 1m
    input_series:
      - series: 'muster_handoffs_total{job="muster", instance="a", outcome="failed", reason="push"}'
        values: 0x9 1x9
      - series: 'muster_handoffs_total{job="muster", instance="b", outcome="failed", reason="push"}'
        values: 0x9 1x9
      - series: 'muster_handoffs_total{job="muster", instance="a", outcome="skipped", reason="not-armed"}'
        values: 0+1x19
      - series: 'muster_handoffs_total{job="muster", instance="b", outcome="skipped", reason="not-armed"}'
        values: 0+1x19
    alert_rule_test:
      - { alertname: MusterHandoffFailed, eval_time: 8m, exp_alerts: [] }
      - alertname: MusterHandoffFailed
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, reason: push }
            exp_annotations:
              summary: 'A handoff failed at its push step.'
              description: 'The work is kept. See `muster inbox`.'

  - name: spend is summed over tools, and not over replicas
    interval: 1m
    input_series:
      - series: 'muster_cost_usd_total{job="muster", instance="a", tool="claude"}'
        values: 500+2x60
      - series: 'muster_cost_usd_total{job="muster", instance="b", tool="claude"}'
        values: 500+2x60
      - series: 'muster_cost_usd_total{job="muster", instance="c", tool="claude"}'
        values: 500+2x60
      - series: 'muster_cost_usd_total{job="muster", instance="a", tool="opencode"}'
        values: 0+1x60
      - series: 'muster_cost_usd_total{job="muster", instance="b", tool="opencode"}'
        values: 0+1x60
      - series: 'muster_cost_usd_total{job="muster", instance="c", tool="opencode"}'
        values: 0+1x60
    alert_rule_test:
      - { alertname: MusterSpendHigh, eval_time: 30m, exp_alerts: [] }
      - alertname: MusterSpendHigh
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster }
            exp_annotations:
              summary: 'Agents spent 120 dollars in an hour.'
              description: 'See `muster usage`.'

  - name: an offline machine matters only with agents on it
    interval: 1m
    input_series:
      - series: 'muster_machine_online{job="muster", instance="a", machine="box"}'
        values: 0x20
      - series: 'muster_machine_online{job="muster", instance="b", machine="box"}'
        values: 0x20
      - series: 'muster_machine_sessions{job="muster", instance="a", machine="box"}'
        values: 2x20
      - series: 'muster_machine_sessions{job="muster", instance="b", machine="box"}'
        values: 2x20
      - series: 'muster_machine_online{job="muster", instance="a", machine="laptop"}'
        values: 0x20
      - series: 'muster_machine_online{job="muster", instance="b", machine="laptop"}'
        values: 0x20
      - series: 'muster_machine_sessions{job="muster", instance="a", machine="laptop"}'
        values: 0x20
      - series: 'muster_machine_sessions{job="muster", instance="b", machine="laptop"}'
        values: 0x20
    alert_rule_test:
      - { alertname: MusterMachineOffline, eval_time: 9m, exp_alerts: [] }
      - alertname: MusterMachineOffline
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, machine: box }
            exp_annotations:
              summary: 'box is offline, and has agents.'
              description: 'Run `muster doctor` there.'

  - name: an offline machine's last report raises nothing
    interval: 1m
    input_series:
      - series: 'muster_machine_online{job="muster", instance="a", machine="box"}'
        values: 1x20
      - series: 'muster_machine_faults{job="muster", instance="a", machine="box"}'
        values: 1x20
      - series: 'muster_machine_spool_records{job="muster", instance="a", machine="box"}'
        values: 500x20
      - series: 'muster_machine_online{job="muster", instance="a", machine="laptop"}'
        values: 0x20
      - series: 'muster_machine_faults{job="muster", instance="a", machine="laptop"}'
        values: 1x20
      - series: 'muster_machine_spool_records{job="muster", instance="a", machine="laptop"}'
        values: 500x20
    alert_rule_test:
      - { alertname: MusterSpoolBacklog, eval_time: 9m, exp_alerts: [] }
      - alertname: MusterSpoolBacklog
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, machine: box }
            exp_annotations:
              summary: 'box is online, and its spool does not drain.'
              description: "Read its worker's log."
      - { alertname: MusterMachineFault, eval_time: 14m, exp_alerts: [] }
      - alertname: MusterMachineFault
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, machine: box }
            exp_annotations:
              summary: 'box reports a fault.'
              description: '`muster machines` gives its text.'

  - name: records that the retention deletes do not fire
    interval: 1m
    input_series:
      - series: 'muster_machine_set_aside_records{job="muster", instance="a", machine="box"}'
        values: 3x9 1x9
    alert_rule_test:
      - { alertname: MusterRecordsSetAside, eval_time: 12m, exp_alerts: [] }

  - name: only a record that is newly set aside fires
    interval: 1m
    input_series:
      - series: 'muster_machine_set_aside_records{job="muster", instance="a", machine="box"}'
        values: 3x9 4x9
      - series: 'muster_machine_set_aside_records{job="muster", instance="b", machine="box"}'
        values: 3x9 4x9
    alert_rule_test:
      - { alertname: MusterRecordsSetAside, eval_time: 8m, exp_alerts: [] }
      - alertname: MusterRecordsSetAside
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, job: muster, machine: box }
            exp_annotations:
              summary: 'The coordinator could not take a record from box.'
              description: 'Its log says why. Check that the two run the same version.'
