terraform import cozystack_application.game Minecraft/tenant-root/game
