; Monitors with no handler, released out of order or through another copy. No pause is under one.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    ldc "first"
    astore_1
    aload_0
    astore_2
    invokestatic probe/Program/p()V
    aload_1
    monitorenter
    aload_0
    dup
    monitorenter
    aload_1
    monitorexit
    pop
    aload_2
    monitorexit
    invokestatic probe/Program/p()V
    aload_0
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method
