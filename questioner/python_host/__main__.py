import socket
import sys

from questioner.python_host.process.zygote import Zygote

if __name__ == "__main__":
    Zygote(socket.socket(fileno=int(sys.argv[1]))).serve()
