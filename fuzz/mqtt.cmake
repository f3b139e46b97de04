target_sources(mqtt_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/examples/mqtt_broker/packet.c)
