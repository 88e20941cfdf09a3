import socket
import sys

from questioner.python_host.zygote import Zygote

Zygote(socket.socket(fileno=int(sys.argv[1]))).serve()
