global:
  scrape_interval: 15s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: muster
    authorization:
      credentials_file: /tmp/muster-metrics-token
    # The name has an address for each replica. Through the proxy, each scrape would reach a different one.
    dns_sd_configs:
      - names: [coordinator]
        type: A
        port: 8080
        refresh_interval: 10s
