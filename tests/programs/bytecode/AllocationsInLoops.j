; One new runs many times, and each object waits in a local while the one before it is still in use.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 4
    iconst_0
    istore_1
    aconst_null
    astore_3
Loop:
    new probe/Box
    astore_2
    invokestatic probe/Program/p()V
    aload_3
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    aload_2
    iload_1
    invokestatic probe/Program/p(I)I
    lconst_1
    invokespecial probe/Box/<init>(IJ)V
    aload_2
    astore_3
    iinc 1 1
    iload_1
    iconst_3
    if_icmplt Loop
    aload_3
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method
